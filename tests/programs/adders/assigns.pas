{ Assigns the standard files to names. }
var a, b: int64;
begin
  assign(input, 'sum.in'); reset(input);
  assign(output, 'sum.out'); rewrite(output);
  readln(a, b);
  writeln(a + b);
  close(input); close(output);
end.
