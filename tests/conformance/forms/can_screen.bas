' The VIC has the modes 0 to 4.
CLS
PRINT CAN SCREEN #0; " "; CAN SCREEN #3; " "; CAN SCREEN #4; " "; CAN SCREEN #99
