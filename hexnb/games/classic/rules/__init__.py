"""The rules that a design can switch on, and the design itself."""
