{ Also wraps an unsigned hash, which is no fault. }
unit adding;

interface

function add(a, b: int64): int64;

implementation

var wide: qword; narrow: longword;

function add(a, b: int64): int64;
var i: longint;
begin
  for i := 1 to 50 do
  begin
    wide := wide * 131 + 7;
    narrow := narrow * 131 + 7;
  end;
  add := a + b;
end;

end.
