//! Calls of machine code: SYS, EXEC and DECLARE.
//!
//! The registers pass through bytes of the runtime, which loads and saves them around the call.

use super::prelude::*;
use crate::sema::Procedure;
use crate::source::Diagnostic;

/// Where the line that starts a program leads.
const PROGRAM_ENTRY: i64 = 2061;
const KERNAL_START: i64 = 0xe000;
const MOST_STACKED_BYTES: i64 = 16;

// The offsets in `machine_registers`, and the flags in the last of them.
const A: i64 = 0;
const X: i64 = 1;
const Y: i64 = 2;
const FLAGS: i64 = 3;
const CARRY: i64 = 1;
const ZERO: i64 = 2;

/// Where a value is passed.
enum Channel {
    /// The address of each byte, low first.
    Bytes(Vec<Expr>),
    Flag(i64),
    Stack(Type),
}

pub const FORMS: &[Form] = &[
    Form::statement(
        concat!(
            "{SYS | EXEC} address [WITH input:{{register:register | STACK(size:type)} = value},+]",
            " [RETURN output:{target:name = {register:register | STACK(size:type)}},+]"
        ),
        "Calls machine code, with values in registers; a constant address from $E000 up is in the KERNAL. EXEC also calls a procedure.",
        sys,
    ),
    Form::statement(
        concat!(
            "DECLARE [SYSTEM] {PROC | PROCEDURE | FUNCTION} name:name AT address",
            " [(parameter:{[OUT] value [AS type:type] ON {register:register | STACK(size:type)}},+)]",
            " [RETURN result:{{register:register | STACK(size:type)} [AS type:type]}]"
        ),
        "Gives a name and parameters to machine code, which SYSTEM calls with the KERNAL switched in.",
        declare,
    ),
];

fn register(offset: i64) -> Expr {
    Expr::symbol(symbol::MACHINE_REGISTERS) + offset
}

fn channel(cx: &mut Context, args: &Arguments) -> Result<Channel> {
    if let Some(ty) = args.type_in("size") {
        let ty = cx.named_type(ty)?;
        let not_an_integer = || error(args.span, "the stack takes a BYTE, a WORD or a DWORD");
        return ty
            .is_integer()
            .then_some(Channel::Stack(ty))
            .ok_or_else(not_an_integer);
    }
    let name = args.register("register").unwrap_or_default();
    let registers: &[i64] = match name {
        "CARRY" => return Ok(Channel::Flag(CARRY)),
        "ZERO" => return Ok(Channel::Flag(ZERO)),
        "A" => &[A],
        "X" => &[X],
        "Y" => &[Y],
        "XY" => &[Y, X],
        "YX" => &[X, Y],
        "AXY" => &[Y, X, A],
        _ => {
            let cells = name
                .split(',')
                .take(4)
                .map(|cell| cell.trim().parse::<u8>().map(Expr::word));
            let unknown = |_| {
                Diagnostic::error(args.span, format!("the 6502 has no register `{name}`"))
                    .note("there are A, X, Y, XY, YX, AXY, CARRY, ZERO, and one or two zero-page addresses")
            };
            return Ok(Channel::Bytes(
                cells
                    .collect::<std::result::Result<_, _>>()
                    .map_err(unknown)?,
            ));
        }
    };
    Ok(Channel::Bytes(
        registers.iter().copied().map(register).collect(),
    ))
}

/// Turns a value on the stack into bytes of `machine_stack`. The low byte is pushed first.
fn stacked(ty: Type, used: &mut i64) -> Vec<Expr> {
    let first = std::mem::replace(used, *used + i64::from(ty.size()));
    (first..*used)
        .map(|at| Expr::symbol(symbol::MACHINE_STACK) + at)
        .collect()
}

fn call(
    cx: &mut Context,
    address: Expr,
    in_kernal: bool,
    inputs: Vec<(Channel, Expr)>,
    outputs: Vec<(Channel, Place)>,
) -> Result<()> {
    if address.as_constant() == Some(PROGRAM_ENTRY) {
        cx.require(symbol::STARTS_AGAIN);
    } else if !in_kernal {
        cx.leave_free(&address, None);
    }
    let address = cx.keep(address);
    let inputs: Vec<_> = inputs
        .into_iter()
        .map(|(channel, value)| (channel, cx.keep(value)))
        .collect();
    let (mut flags, mut pushed, mut pulled) = (Expr::byte(0), 0, 0);
    for (channel, value) in inputs {
        let bytes = match channel {
            Channel::Flag(flag) => {
                flags = flags | Expr::choose(value, Expr::byte(flag & CARRY), flag & ZERO);
                continue;
            }
            Channel::Bytes(bytes) => bytes,
            Channel::Stack(ty) => stacked(ty, &mut pushed),
        };
        for (at, byte) in (0..).zip(bytes) {
            cx.poke(byte, value.clone().to(Type::Long) >> (8 * at));
        }
    }
    let mut results = Vec::new();
    for (channel, target) in outputs {
        let bytes = match channel {
            Channel::Flag(flag) => {
                let is_set = register(FLAGS).peek(Type::Byte) & flag;
                results.push((target, Expr::choose(is_set, Expr::byte(1), 0)));
                continue;
            }
            Channel::Bytes(bytes) => bytes,
            Channel::Stack(ty) => stacked(ty, &mut pulled),
        };
        let ty = Type::integer(bytes.len() as u16, false);
        let parts = (0..)
            .zip(bytes)
            .map(|(at, byte)| byte.peek(Type::Byte).to(ty) << (8 * at));
        results.push((
            target,
            parts.fold(Expr::constant(ty, 0), |high, part| part | high),
        ));
    }
    if pushed.max(pulled) > MOST_STACKED_BYTES {
        return Err(error(
            cx.span(),
            format!("at most {MOST_STACKED_BYTES} bytes can be passed on the stack"),
        ));
    }
    cx.poke(register(FLAGS), flags);
    match (in_kernal, pushed.max(pulled)) {
        (true, 0) => cx.call(routine::CALL_KERNAL, [address]),
        (true, _) => return Err(error(cx.span(), "the KERNAL takes nothing on the stack")),
        (false, 0) => cx.call(routine::CALL_MACHINE_CODE, [address]),
        (false, _) => cx.call(
            routine::CALL_WITH_STACK,
            [address, Expr::byte(pushed), Expr::byte(pulled)],
        ),
    }
    results
        .into_iter()
        .try_for_each(|(target, value)| cx.assign(&target, value))
}

fn sys(cx: &mut Context, args: &Arguments) -> Result<()> {
    if let Some(name) = args
        .name("address")
        .filter(|name| !cx.has_variable(&name.text))
    {
        if cx.has_label(&name.text) {
            let label = cx.label(args, "address")?;
            if cx.rules().exec_as_goto {
                cx.goto(label)
            } else {
                super::tasks::subroutines::call(cx, label)
            }
            return Ok(());
        }
        // For SYS, any other name is a variable that has yet to be set.
        if args.has("EXEC") || cx.names_a_procedure(&name.text) {
            return cx.call_procedure(name, &[], cx.rules().exec_as_goto);
        }
    }
    let address = cx.arg_as(args, "address", Type::Word)?;
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for input in args.groups("input") {
        inputs.push((channel(cx, input)?, cx.integer(input, "value")?));
    }
    for output in args.groups("output") {
        outputs.push((
            channel(cx, output)?,
            cx.target(output, "target", cx.rules().defaults.variable)?,
        ));
    }
    let in_kernal = address
        .as_constant()
        .is_some_and(|address| address >= KERNAL_START);
    call(cx, address, in_kernal, inputs, outputs)
}

fn declare(cx: &mut Context, args: &Arguments) -> Result<()> {
    let name = args
        .name("name")
        .ok_or_else(|| error(args.span, "the name is missing"))?;
    let address = Expr::word(cx.constant(args, "address", 0..=0xffff)?);
    let mut procedure = Procedure::new(cx.named_label(&name.text), Vec::new());
    let variable = |cx: &mut Context, group: &Arguments| -> Result<Place> {
        let ty = group
            .type_in("type")
            .map(|ty| cx.named_type(ty))
            .transpose()?;
        let ty = ty.unwrap_or(cx.rules().defaults.variable);
        match ty.is_integer() || ty.is_handle() {
            true => Ok(cx.variable(&name.text, ty)),
            false => Err(error(
                group.span,
                "machine code takes and gives only integers",
            )),
        }
    };
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for parameter in args.groups("parameter") {
        let channel = channel(cx, parameter)?;
        if parameter.name("value").is_none() {
            inputs.push((
                channel,
                cx.constant(parameter, "value", i64::MIN..=i64::MAX)?.into(),
            ));
            continue;
        }
        let place = variable(cx, parameter)?;
        if parameter.has("OUT") {
            procedure.outputs.push(procedure.parameters.len());
            outputs.push((channel, place.clone()));
        } else {
            inputs.push((channel, place.read()));
        }
        procedure.parameters.push(place);
    }
    if let Some(result) = args.groups("result").next() {
        let place = variable(cx, result)?;
        outputs.push((channel(cx, result)?, place.clone()));
        procedure.result = Some(place);
    }
    let (entry, declaration) = (procedure.entry, cx.sources().snippet(args.span).to_owned());
    cx.add_procedure(name, procedure, declaration);
    cx.subroutine(entry, |cx| {
        call(cx, address, args.has("SYSTEM"), inputs, outputs)
    })
}
