{ Counts P1002's paths in 32 bits. }
var
  paths: array[-1..20, -1..20] of longint;
  n, m, x, y, i, j: longint;
begin
  readln(n, m, x, y);
  paths[-1, 0] := 1;
  for i := 0 to n do
    for j := 0 to m do
      if ((i <> x) or (j <> y)) and (abs((i - x) * (j - y)) <> 2) then
        paths[i, j] := paths[i - 1, j] + paths[i, j - 1];
  writeln(paths[n, m]);
end.
