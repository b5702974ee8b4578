unit mentioned;
interface
implementation
end.
