{ Takes over Free Pascal's range and overflow errors in the checking build, and reports them in
  the format of checks.c. After a signed overflow the program goes on, and unsigned arithmetic
  wraps unreported, as in C. A bad index ends the program. }
unit gridfuzz_checks;

{$mode objfpc}{$R-}{$Q-}{$asmmode att}

{$ifndef CPUX86_64}
  {$fatal The checks are written for x86-64.}
{$endif}

{ The C library brings the dynamic loader, through which the fast engines get in. }
{$linklib c}

interface

implementation

uses BaseUnix;

const
  ReportDescriptor = 60;
  StoppedExitCode = 1;
  Tab = #9;
  { How much code before a failed check is searched for its bounds. }
  CheckBytes = 18;
  SignedCheckBytes = 24;
  { Operands that only a conversion to a 32-bit or a signed 16-bit integer compares with. }
  Span32 = #$FF#$FF#$FF#$FF#$48#$39;
  Span32HighRegister = #$FF#$FF#$FF#$FF#$49#$39;
  Span16 = #$FF#$FF#$00#$00#$76;
  Lowest16 = #$00#$80#$FF#$FF;
  Lowest32 = #$00#$00#$00#$80;
  { A signed overflow check is `jno` over the five bytes of the call. }
  SkipUnlessOverflow = #$71#$05;
  OverflowCheckBytes = 7;

var
  OverflowReported: Boolean;

procedure Report(const Kind, Message: ShortString; Return: Pointer);
var
  Line: ShortString;
begin
  Str(PtrUInt(Return), Line);
  Line := Kind + Tab + Tab + Tab + Line + Tab + Message + #10;
  FpWrite(ReportDescriptor, PChar(@Line[1]), Length(Line));
end;

procedure ReportOverflow(const Bits: ShortString; Return: Pointer);
begin
  if not OverflowReported then
    Report('overflow-' + Bits, 'say=result-does-not-fit' + Tab + 'bits=' + Bits, Return);
  OverflowReported := True;
end;

procedure StopAtBadIndex(Return: Pointer);
begin
  Report('index', 'say=range-check-error', Return);
  FpExit(StoppedExitCode);
end;

function ComesBefore(Return: Pointer; Within: Byte; const Code: ShortString): Boolean;
var
  Before: ShortString;
begin
  SetString(Before, PChar(Return) - Within, Within);
  Result := Pos(Code, Before) > 0;
end;

{ One error serves for indexes and for narrowing conversions. The bounds tell them apart. }
procedure OnRangeError(Return: Pointer); cdecl;
begin
  if ComesBefore(Return, CheckBytes, Span32) or
     ComesBefore(Return, CheckBytes, Span32HighRegister) then
  begin
    if ComesBefore(Return, SignedCheckBytes, Lowest32) then
      ReportOverflow('32', Return);
  end
  else if ComesBefore(Return, CheckBytes, Span16) and
          ComesBefore(Return, SignedCheckBytes, Lowest16) then
    ReportOverflow('16', Return)
  else
    StopAtBadIndex(Return);
end;

procedure OnOverflow(Return: Pointer); cdecl;
begin
  if ComesBefore(Return, OverflowCheckBytes, SkipUnlessOverflow) then
    ReportOverflow('64', Return);
end;

{ Calls the handler in rax, whose own value is on the stack above the return address. The compiler
  expects these errors never to return, so every register has to be kept. }
procedure CallKeepingRegisters; assembler; nostackframe;
asm
  pushq %rbx
  movq %rsp, %rbx
  pushq %rcx
  pushq %rdx
  pushq %rsi
  pushq %rdi
  pushq %r8
  pushq %r9
  pushq %r10
  pushq %r11
  subq $512, %rsp
  andq $-16, %rsp
  fxsave (%rsp)
  movq 16(%rbx), %rdi
  call *%rax
  fxrstor (%rsp)
  leaq -64(%rbx), %rsp
  popq %r11
  popq %r10
  popq %r9
  popq %r8
  popq %rdi
  popq %rsi
  popq %rdx
  popq %rcx
  popq %rbx
  popq %rax
end;

procedure RangeError; assembler; nostackframe; public name '__wrap_fpc_rangeerror';
asm
  pushq %rax
  leaq OnRangeError(%rip), %rax
  jmp CallKeepingRegisters
end;

procedure Overflow; assembler; nostackframe; public name '__wrap_FPC_OVERFLOW';
asm
  pushq %rax
  leaq OnOverflow(%rip), %rax
  jmp CallKeepingRegisters
end;

procedure CheckDynamicIndex(Items: Pointer; Index: SizeInt);
  public name '__wrap_fpc_dynarray_rangecheck';
begin
  if (Index < 0) or (Index >= DynArraySize(Items)) then
    StopAtBadIndex(get_caller_addr(get_frame));
end;

procedure CheckStringIndex(Characters: Pointer; Index: SizeInt);
  public name '__wrap_fpc_ansistr_rangecheck';
begin
  { The zero after the last character is really there. }
  if (Characters = nil) or (Index < 1) or (Index > Length(RawByteString(Characters)) + 1) then
    StopAtBadIndex(get_caller_addr(get_frame));
end;

end.
