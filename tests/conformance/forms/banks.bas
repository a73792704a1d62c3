' With no expansion memory a bank has no address and no size, and choosing bank 0 changes nothing.
CLS
BANK 0
PRINT BANK ADDRESS(0); " "; BANK SIZE(0); " "; BANK()
