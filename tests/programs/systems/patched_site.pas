{ Prints its input, and then whether the run-time library's call site has been rewritten. }
{$mode objfpc}

procedure SystemCall; external name 'FPC_SYSCALL3';

const
  RoutineBytes = 48;
  CallAndComparison = #$0F#$05#$48#$3D;

function IsIntact: Boolean;
var
  Code: ShortString;
begin
  SetString(Code, PChar(@SystemCall), RoutineBytes);
  Result := Pos(CallAndComparison, Code) > 0;
end;

var
  WasIntact: Boolean;
  Number: LongInt;
begin
  WasIntact := IsIntact;
  ReadLn(Number);
  WriteLn(Number, ' ', WasIntact, ' ', IsIntact);
end.
