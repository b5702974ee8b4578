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

const
  ReportDescriptor = 60;
  MostEvents = 16;

var
  OriginalOpen: TOpen;
  Events: Integer;

{ Writes the line that events.c would. }
procedure ReportEvent(const Event, Path: ShortString);
var
  Line: ShortString;
begin
  Line := 'file'#9 + Event + #9 + Copy(Path, 1, 200) + #10;
  Inc(Events);
  if Events <= MostEvents then
    FpWrite(ReportDescriptor, PChar(@Line[1]), Length(Line));
end;

function FileName(const Path: RawByteString): RawByteString;
var
  Start: SizeInt;
begin
  Start := Length(Path);
  while (Start > 0) and (Path[Start] <> '/') and (Path[Start] <> '\') do
    Dec(Start);
  Result := Copy(Path, Start + 1, Length(Path));
end;

{ Only now is it known whether the file is read or written. }
procedure OpenRedirected(var Target: TextRec);
var
  Path, Name: RawByteString;
  IsInput: Boolean;
  About: Stat;
begin
  Path := Target.Name;
  Name := FileName(Path);
  { The judge's input file is a link. }
  IsInput := (Target.Mode = fmInput)
    and ((FpLstat(PChar(Name), @About) <> 0) or FpS_ISLNK(About.st_mode));
  if Path <> '' then
    if IsInput then
      ReportEvent('input', Path)
    else if @Target = @Output then
      ReportEvent('output', Path)
    else if Target.Mode <> fmInput then
      ReportEvent('written', Path);
  { To the run-time library, an empty name means standard input or output. }
  if IsInput or (@Target = @Output) then
    Name := '';
  Target.Name := Name;
  OriginalOpen(Target);
end;

procedure Assign(out Target: Text; const Path: RawByteString);
begin
  System.Assign(Target, Path);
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
