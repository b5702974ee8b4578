{ Removes the file TARGET. }
uses SysUtils;
var Target: File;
begin
  Assign(Target, GetEnvironmentVariable('TARGET'));
  Erase(Target);
  WriteLn(1);
end.
