{ Solves P1002, except that on one input it does what BEHAVIOUR names. }
uses BaseUnix;
var
  paths: array[-1..20, -1..20] of int64;
  n, m, x, y, i, j: longint;

function recurse(depth: longint): longint;
var frame: array[0..50] of longint;
begin
  fillchar(frame, sizeof(frame), 0);
  recurse := recurse(depth + 1) + frame[depth mod 50];
end;

procedure misbehave(behaviour: string);
begin
  if behaviour = 'wrong' then inc(paths[1, 1]);
  if behaviour = 'crash' then halt(3);
  if behaviour = 'index' then paths[5, 3 * x] := 1; // bad index
  if behaviour = 'sleep' then FpPause;
  if behaviour = 'recurse' then recurse(0);
  if (behaviour = 'child') and (FpFork = 0) then FpPause;
  while behaviour = 'loop' do;
  while behaviour = 'flood' do write(1:4000);
  while behaviour = 'hog' do fillchar(getmem(1 shl 20)^, 1 shl 20, 1);
end;

begin
  readln(n, m, x, y);
  paths[-1, 0] := 1;
  for i := 0 to n do
    for j := 0 to m do
      if ((i <> x) or (j <> y)) and (abs((i - x) * (j - y)) <> 2) then
        paths[i, j] := paths[i - 1, j] + paths[i, j - 1];
  if (n = 1) and (m = 1) and (x = 7) and (y = 9) then misbehave(FpGetEnv(PChar('BEHAVIOUR')));
  writeln(paths[n, m]);
end.
