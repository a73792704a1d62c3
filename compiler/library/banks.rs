//! Banks of expansion memory. A stock C64 has none, so all that is BANKED is in ordinary memory,
//! which counts as bank -1.

use crate::library::prelude::*;
use crate::library::{faults, memory, storage};

const ORDINARY_MEMORY: u8 = 0xFF;
const NO_BANKS: &str = "no expansion memory";

pub const FORMS: &[Form] = &[
    Form::function(
        "= {BANK COUNT | BANK()}",
        "The number of banks, or the chosen one: 0 on a stock C64.",
        |_, _| Ok(Expr::byte(0)),
    ),
    Form::function(
        "= BANK {ADDRESS | SIZE}(bank)",
        "Where a bank appears, or its size: 0 on a stock C64.",
        |cx, args| cx.integer(args, "bank").map(|_| Expr::word(0)),
    ),
    Form::function(
        "= VARBANK(variable)",
        "The bank that holds a variable: always -1, ordinary memory.",
        |cx, args| {
            cx.arg(args, "variable")
                .map(|_| Expr::constant(Type::SignedByte, -1))
        },
    ),
    Form::function(
        "= VARBANKPTR(variable)",
        "The address of a variable in its bank, which is its VARPTR.",
        |cx, args| {
            let value = cx.arg(args, "variable")?;
            Ok(match value.as_place() {
                Some(place) if !value.ty.is_handle() => cx.address_of(place),
                _ if value.ty.is_handle() => value.to(Type::Word),
                _ => return Err(cx.mismatch(slot(args, "variable")?, "a variable", &value)),
            })
        },
    ),
    Form::statement(
        "BANK {READ | WRITE} bank FROM from TO to SIZE size",
        "Copies bytes within bank -1; any other bank stops the program with a message.",
        copy,
    ),
    Form::statement(
        "BANK [VARIABLES | TEMPORARY | CODE | DATA] [_name:name] AT address [AS {VARIABLES | TEMPORARY | CODE | DATA}] [WITH path]",
        "Has the bytes of a file at an address; without a file it is not needed, since the compiler places everything.",
        |cx, args| {
            let address = cx.constant(args, "address", 0..=0xFFFF)? as u16;
            if args.has("WITH") {
                let asset = cx.asset(args, "path")?;
                storage::place(cx, asset.name, address, asset.bytes, false);
            } else {
                cx.warn(
                    cx.span(),
                    "this BANK has no effect: the compiler chooses where code and variables go",
                );
            }
            Ok(())
        },
    ),
    Form::statement(
        "BANK bank",
        "Chooses a bank; as there are none, any but 0 and -1 stops the program with a message.",
        |cx, args| {
            let bank = cx.arg_as(args, "bank", Type::Byte)?;
            stop_if(cx, (bank + 1).above(1));
            Ok(())
        },
    ),
    Form::statement(
        "MEMCLR address, size [, value]",
        "Fills memory with a byte, or else with 0.",
        |cx, args| {
            let [address, size] = cx.args_as(args, ["address", "size"], Type::Word)?;
            cx.leave_free(&address, Some(&size));
            let [address, size] = [address, size].map(|value| cx.keep(value));
            let value = cx.arg_or(args, "value", Expr::byte(0))?;
            let value = cx.keep(value);
            match size.as_constant() {
                Some(..256) => cx.count_up(size, |cx, offset| cx.poke(address + offset, value)),
                _ => cx.call(routine::FILL_MEMORY, [address, size, value]),
            }
            Ok(())
        },
    ),
    Form::function("= MEMPEEK(address)", "The same as PEEK.", |cx, args| {
        Ok(cx.arg_as(args, "address", Type::Word)?.peek(Type::Byte))
    }),
    Form::statement(
        "{MEMLOAD | MEMSAVE}",
        "Needs an REU, and so stops the program with a message.",
        |cx, args| {
            cx.warn(
                cx.span(),
                format!(
                    "{} needs an REU, so the program will stop here",
                    args.words()
                ),
            );
            stop_if(cx, Expr::truth(true));
            Ok(())
        },
    ),
];

fn stop_if(cx: &mut Context, condition: Expr) {
    let allowed = cx.new_label();
    cx.goto_unless(condition, allowed);
    faults::stop(cx, NO_BANKS);
    cx.place_label(allowed);
}

fn copy(cx: &mut Context, args: &Arguments) -> Result<()> {
    let bank = cx.arg_as(args, "bank", Type::Byte)?;
    stop_if(cx, bank.differs(Expr::byte(ORDINARY_MEMORY)));
    let [from, to, size] = cx.args_as(args, ["from", "to", "size"], Type::Word)?;
    memory::copy(cx, from, to, size);
    Ok(())
}
