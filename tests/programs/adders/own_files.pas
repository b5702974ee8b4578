{ Uses file variables of its own, with computed names, in Delphi's style. }
{$mode delphi}
uses sysutils, math;
const task = 'sum';
var a, b: int64; source, target: TextFile; name: string;
begin
  name := task;
  AssignFile(source, name + '.in'); Reset(source);
  AssignFile(target, 'D:\oi\' + name + '.out'); Rewrite(target);
  Read(source, a, b);
  Write(target, IntToStr(Max(a, b) + Min(a, b)));
  CloseFile(target);
end.
