{ Loaded ahead of a Pascal program, so that a generator's `randomize` takes the time that gridfuzz
  chose. clock.c cannot reach a program that has no C library. }
unit gridfuzz_clock;

{$mode objfpc}{$R-}{$Q-}

interface

procedure Randomize;

implementation

uses BaseUnix;

const
  NanosecondsASecond = 1000000000;

procedure Randomize;
var
  Path: PChar;
  Handle: CInt;
  { The start of the file that engine/call_file.rs writes. }
  Call: record
    Serial, Nanoseconds: Int64;
  end;
begin
  System.Randomize;
  Path := FpGetEnv(PChar('GRIDFUZZ_CALL'));
  if Path = nil then
    Exit;
  Handle := FpOpen(Path, O_RDONLY, 0);
  if FpRead(Handle, PChar(@Call), SizeOf(Call)) = SizeOf(Call) then
    RandSeed := LEtoN(Call.Nanoseconds) div NanosecondsASecond;
  FpClose(Handle);
end;

end.
