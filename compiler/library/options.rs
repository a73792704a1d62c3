//! The options of the core language. Each holds from its line on.

use super::prelude::*;

pub const FORMS: &[Form] = &[
    Form::statement(
        "OPTION EXPLICIT [ON | OFF]",
        "Requires a DIM for every variable, or lifts that rule.",
        |cx, args| {
            cx.rules_mut().explicit = !args.has("OFF");
            Ok(())
        },
    ),
    Form::statement(
        "{OPTION | DEFINE} DEFAULT TYPE type:type",
        "Sets the type of literals, and of variables and parameters that are given none.",
        |cx, args| {
            let written = args
                .type_in("type")
                .ok_or_else(|| error(args.span, "the type is missing"))?;
            cx.rules_mut().defaults.variable = cx.named_type(written)?;
            Ok(())
        },
    ),
    Form::statement(
        "OPTION TYPE {NARROW | WIDE}",
        "Gives each literal the smallest type that holds it, or at least the default type.",
        |cx, args| {
            cx.rules_mut().defaults.narrow = args.has("NARROW");
            Ok(())
        },
    ),
    Form::statement(
        "OPTION TYPE {SIGNED | UNSIGNED}",
        "Sets whether narrow literals that are not negative have signed types.",
        |cx, args| {
            cx.rules_mut().defaults.unsigned = args.has("UNSIGNED");
            Ok(())
        },
    ),
    Form::statement(
        "OPTION ARRAY SIZE size",
        "Sets the size of arrays that are used without DIM; the usual size is 10.",
        |cx, args| {
            cx.rules_mut().implicit_array_size =
                Some(cx.constant(args, "size", 1..=0xffff)? as u32);
            Ok(())
        },
    ),
    Form::statement(
        "OPTION ARRAY CHECK",
        "Stops the program at an index out of range, as `--checked` does.",
        |cx, _| {
            cx.rules_mut().check_indices = true;
            Ok(())
        },
    ),
    Form::statement(
        "OPTION CALL AS {GOSUB | GOTO}",
        "Sets whether CALL comes back, or only jumps as in Simons' BASIC.",
        |cx, args| {
            cx.rules_mut().call_as_goto = args.has("GOTO");
            Ok(())
        },
    ),
    Form::statement(
        "OPTION EXEC AS {GOSUB | GOTO}",
        "Sets whether EXEC of a procedure comes back.",
        |cx, args| {
            cx.rules_mut().exec_as_goto = args.has("GOTO");
            Ok(())
        },
    ),
    Form::statement(
        "OPTION FINAL {HALT | RETURN}",
        "Sets whether the program stops after its last line, or goes back to a fresh BASIC.",
        |cx, args| {
            cx.rules_mut().final_return = args.has("RETURN");
            Ok(())
        },
    ),
    Form::statement(
        "OPTION DIALECT {UGBASIC | TSB | ATARI [BASIC]}",
        "Clears the screen, and sets the options that suit programs from Simons' BASIC (TSB) or the usual ones.",
        |cx, args| {
            cx.rules_mut().call_as_goto = args.has("TSB");
            cx.rules_mut().exec_as_goto = false;
            super::drawing::use_simons_basic(cx, args.has("TSB"));
            super::input::use_compass_values(cx, args.has("TSB"));
            super::text::centre_without_newline(cx, args.has("TSB"));
            super::text::clear_screen(cx);
            Ok(())
        },
    ),
    Form::statement(
        "OPTION COMPILE",
        "With an ON clause, says which computers the program is for; there is a warning if the C64 is not one.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "DEFINE PACE UGBC",
        "Slows the whole program down to about the pace that ugbc 1.17.2 gives it, as `--pace ugbc` does.",
        |cx, _| {
            cx.program_mut().keeps_ugbc_pace = true;
            Ok(())
        },
    ).extension(),
    Form::statement(
        "DEFINE STACK [SIZE | START] _value",
        "A setting for other processors; the 6502 has one fixed stack.",
        |_, _| Ok(()),
    ),
    Form::statement(
        "CONFIGURE [STATIC | DYNAMIC] {GMC | SN76489} SET {{ADDRESS | SLOT} = _value},+",
        "Sets up a sound chip of another computer, and so does nothing here but give a warning.",
        |cx, args| {
            cx.warn_once(
                args.span,
                "CONFIGURE has no effect: the C64 does not have this chip",
            );
            Ok(())
        },
    ),
    Form::function(
        "= BETA",
        "Tells whether this is a beta release of the compiler.",
        |_, _| Ok(Expr::truth(false)),
    ),
];
