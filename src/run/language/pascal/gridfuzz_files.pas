{ Loaded ahead of a Pascal program, so that one written for named files works on the standard
  streams. The rules are those of files.c, which cannot reach a program that has no C library. }
unit gridfuzz_files;

{$mode objfpc}{$R-}{$Q-}

interface

procedure Assign(out Target: Text; const Path: RawByteString); overload;
procedure Assign(out Target: Text; const Path: ShortString); overload;
procedure AssignFile(out Target: Text; const Path: RawByteString); overload;
procedure AssignFile(out Target: Text; const Path: ShortString); overload;

implementation

uses BaseUnix;

type
  TOpen = procedure(var Target: TextRec);

var
  OriginalOpen: TOpen;

{ Only now is it known whether the file is read or written. }
procedure OpenRedirected(var Target: TextRec);
var
  Name: RawByteString;
  IsMissingInput: Boolean;
begin
  Name := Target.Name;
  IsMissingInput := (Target.Mode = fmInput) and (FpAccess(PChar(Name), F_OK) <> 0);
  { To the run-time library, an empty name means standard input or output. }
  if IsMissingInput or (@Target = @Output) then
    Target.Name[0] := #0;
  OriginalOpen(Target);
end;

procedure Assign(out Target: Text; const Path: RawByteString);
var
  Start: SizeInt;
begin
  Start := Length(Path);
  while (Start > 0) and (Path[Start] <> '/') and (Path[Start] <> '\') do
    Dec(Start);
  System.Assign(Target, Copy(Path, Start + 1, Length(Path)));
  OriginalOpen := TOpen(TextRec(Target).OpenFunc);
  TextRec(Target).OpenFunc := @OpenRedirected;
end;

procedure Assign(out Target: Text; const Path: ShortString);
begin
  Assign(Target, RawByteString(Path));
end;

procedure AssignFile(out Target: Text; const Path: RawByteString);
begin
  Assign(Target, Path);
end;

procedure AssignFile(out Target: Text; const Path: ShortString);
begin
  Assign(Target, RawByteString(Path));
end;

end.
