//! The statements that the grammar spells out, described for error messages, hover and the reference.

use super::keywords::is_listed;

/// Each form, the keywords that begin it, and what it does.
pub const CORE_FORMS: &[(&str, &str, &str)] = &[
    (
        "[LET] variable = value",
        "LET",
        "Assigns a value, and makes the variable if it is new.",
    ),
    (
        "ARRAY name = #{value, ...}",
        "ARRAY",
        "Sets the elements of an array.",
    ),
    (
        "{DIM | VAR} name [AS type] [= value], ...",
        "DIM VAR",
        "Declares variables.",
    ),
    (
        "DIM name(size, ...) [AS type] [WITH value | = #{value, ...} | = #[hex] | = LOAD \"file\" AS {TEXT | CSV | BINARY}] [READONLY], ...",
        "DIM",
        "Declares arrays, whose indices run from 0 to one less than the size.",
    ),
    (
        "DIM name([size, ...]) [AS type] = #{value, ... FOR index = first TO last [STEP step] ...}",
        "DIM",
        "Extension. Declares an array whose values are worked out, for each index, when the program is compiled.",
    ),
    (
        "[POSITIVE] [GLOBAL | SHARED] CONST name [IN (low, high)] = value, ...",
        "CONST POSITIVE",
        "Names values that are known when the program is compiled.",
    ),
    (
        "GLOBAL {name | \"pattern\"}, ...",
        "GLOBAL",
        "Makes variables visible in every procedure.",
    ),
    (
        "SHARED {name | \"pattern\"}, ...",
        "SHARED",
        "Lets this procedure, and those after it, use variables of the main program.",
    ),
    (
        "[BEGIN] TYPE name ... {END TYPE | ENDTYPE}",
        "BEGIN TYPE ENDTYPE",
        "Declares a record, with one `field AS type` a line.",
    ),
    (
        "DATA [AS type] value, ...",
        "DATA",
        "Holds values for READ.",
    ),
    (
        "IF condition THEN statement [ELSE statement]",
        "IF",
        "Runs one statement if the condition holds.",
    ),
    (
        "IF condition GOTO label",
        "IF",
        "Jumps if the condition holds.",
    ),
    (
        "IF condition THEN ... [ELSEIF condition THEN ...] [ELSE ...] ENDIF",
        "IF ELSE ELSEIF ENDIF",
        "Runs the first block whose condition holds.",
    ),
    (
        "SELECT CASE value ... CASE value ... [CASE ELSE ...] ENDSELECT",
        "SELECT CASE ENDSELECT",
        "Runs the block of the first CASE that equals the value.",
    ),
    (
        "CASE {value | first TO last}, ...",
        "CASE",
        "Extension. Matches any of several values or ranges.",
    ),
    (
        "FOR variable = first TO last [STEP step] ... NEXT [variable]",
        "FOR NEXT",
        "Counts from the first value to the last.",
    ),
    (
        "DO ... LOOP [WHILE condition | UNTIL condition]",
        "DO LOOP",
        "Repeats for ever, or as the condition says.",
    ),
    ("LOOP ... END LOOP", "LOOP", "Repeats for ever."),
    (
        "WHILE condition ... WEND",
        "WHILE WEND",
        "Repeats while the condition holds, testing first.",
    ),
    (
        "REPEAT ... UNTIL condition",
        "REPEAT UNTIL",
        "Repeats until the condition holds, testing last.",
    ),
    (
        "EXIT [levels] [IF condition]",
        "EXIT",
        "Leaves one loop, or several.",
    ),
    (
        "{EXIT IF | EXITIF} condition [, levels]",
        "EXIT EXITIF",
        "Leaves loops if the condition holds.",
    ),
    (
        "CONTINUE [levels] [IF condition]",
        "CONTINUE",
        "Extension. Skips the rest of this pass of a loop, or of one further out.",
    ),
    ("GOTO label", "GOTO", "Jumps to a label or line number."),
    (
        "GOSUB label",
        "GOSUB",
        "Runs the code at a label or line number until RETURN.",
    ),
    (
        "RETURN [value]",
        "RETURN",
        "Goes back from a GOSUB, or from a procedure with its result.",
    ),
    (
        "ON value {GOTO | GOSUB | PROC} target, ...",
        "ON",
        "Picks a target by the value, counting from 1.",
    ),
    (
        "[PARALLEL] PROCEDURE name[parameter, ...] ... {END PROC | END PROCEDURE | ENDPROC}",
        "PARALLEL PROCEDURE ENDPROC",
        "Defines a procedure. Its parameters go in square brackets.",
    ),
    (
        "RECURSIVE PROCEDURE name[parameter, ...] ... END PROC",
        "RECURSIVE",
        "Extension. Defines a procedure of which each call has its own parameters and variables.",
    ),
    (
        "FUNCTION name[parameter, ...] = value",
        "FUNCTION",
        "Defines a procedure that is one expression.",
    ),
    (
        "[CALL | PROC] name[value, ...]",
        "CALL PROC",
        "Calls a procedure. Its arguments go in square brackets. A call above the definition is an extension.",
    ),
    (
        "{EXIT | POP} {PROC | PROCEDURE}",
        "EXIT POP",
        "Leaves a procedure early.",
    ),
    (
        "EXIT {PROC | PROCEDURE} [WITH value] [IF condition]",
        "EXIT",
        "Leaves a procedure with a result, or if the condition holds.",
    ),
    (
        "{ASM instruction | BEGIN ASM ... END ASM}",
        "ASM BEGIN",
        "Puts 6502 assembly in the program, which sees variable x as `_x`.",
    ),
    (
        "INCLUDE \"file\"",
        "INCLUDE",
        "Reads another source file in this place.",
    ),
    (
        "IMPORT DECLARES",
        "IMPORT",
        "Declares the KERNAL's routines as procedures.",
    ),
];

/// The usage and summary of each form that a keyword belongs to.
pub fn core_forms(keyword: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let forms = CORE_FORMS
        .iter()
        .filter(move |(_, keywords, _)| is_listed(keywords, keyword));
    forms.map(|(usage, _, summary)| (*usage, *summary))
}
