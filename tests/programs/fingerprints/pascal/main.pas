{ This causes Mentioned to be hashed }
begin
  writeln('{$I quoted.inc}')
end.
