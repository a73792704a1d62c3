' The modifier keys are bits 0 to 5 of KEY SHIFT.
CLS
PRINT LEFT SHIFT; " "; RIGHT SHIFT; " "; CAPS LOCK; " "; CONTROL; " "; LEFT ALT; " "; RIGHT ALT
PRINT SHIFT LEFT; " "; SHIFT RIGHT; " "; CAPSLOCK; " "; ALT LEFT; " "; ALT RIGHT
