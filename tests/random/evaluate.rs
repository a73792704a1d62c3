//! Runs a random program by the language's rules. It shares no code with the compiler.

use super::program::{Action, Expr, Node, Program, RoutineKind, Statement};
use super::rules::{BYTE, COMPARISONS, Operand, Operator, SIGNED_BYTE, Type, is_equality_defined};

const MOST_STEPS: usize = 40_000;
const MOST_PASSES: usize = 1_100;
const DEEPEST_CALL: usize = 12;
const LONGEST_TEXT: usize = 80;
const MOST_SNAPSHOTS: usize = 60;

/// The statement that did what the rules leave open, or that ran for too long.
#[derive(Debug)]
pub struct Undefined(pub usize);

#[derive(Clone, PartialEq)]
pub enum Value {
    /// A number, and its type if the rules fix one.
    Number(i64, Option<Type>),
    Text(Vec<u8>),
}

/// The elements of each variable.
pub type Memory = Vec<Vec<Value>>;

/// How a statement ends.
enum Flow {
    Next,
    Exit(usize),
    Goto(usize),
    Return(Option<Value>),
}

struct Evaluator<'a> {
    program: &'a Program,
    memory: Memory,
    snapshots: Vec<Memory>,
    next_item: usize,
    output: Vec<u8>,
    steps: usize,
    depth: usize,
    gosubs: usize,
    popped: bool,
    /// The statements under way, outermost first. After a fault, the last is to blame.
    running: Vec<usize>,
}

/// The bytes that a program reports.
pub fn evaluate(program: &Program) -> Result<Vec<u8>, Undefined> {
    run(program).map(|it| it.output)
}

/// The variables before each of the first statements that report.
pub fn snapshots(program: &Program) -> Result<Vec<Memory>, Undefined> {
    run(program).map(|it| it.snapshots)
}

fn run(program: &Program) -> Result<Evaluator<'_>, Undefined> {
    let memory = program.variables.iter().map(|variable| {
        let element = |at| match variable.ty {
            Some(ty) => Value::Number(variable.initial.get(at).copied().unwrap_or(0), Some(ty)),
            None => Value::Text(Vec::new()),
        };
        (0..variable.dimensions.iter().product())
            .map(element)
            .collect()
    });
    let mut evaluator = Evaluator {
        program,
        memory: memory.collect(),
        snapshots: Vec::new(),
        next_item: 0,
        output: Vec::new(),
        steps: 0,
        depth: 0,
        gosubs: 0,
        popped: false,
        running: Vec::new(),
    };
    match evaluator.block(&program.routines.last().unwrap().body) {
        Some(Flow::Next) => Ok(evaluator),
        _ => Err(Undefined(evaluator.running.pop().unwrap_or(usize::MAX))),
    }
}

/// Each method gives None where the program's meaning is undefined.
impl Evaluator<'_> {
    fn block(&mut self, block: &[Statement]) -> Option<Flow> {
        let mut next = 0;
        while let Some(statement) = block.get(next) {
            self.running.push(statement.id);
            self.steps += 1;
            if self.steps > MOST_STEPS {
                self.running.truncate(2);
                return None;
            }
            let flow = self.statement(statement)?;
            self.running.pop();
            next = match flow {
                Flow::Next => next + 1,
                Flow::Goto(label) => match block
                    .iter()
                    .position(|other| other.action == Action::Label(label))
                {
                    Some(place) => place,
                    None => return Some(flow),
                },
                _ => return Some(flow),
            };
        }
        Some(Flow::Next)
    }

    fn statement(&mut self, statement: &Statement) -> Option<Flow> {
        let exprs = &statement.exprs[..];
        let reports = [Action::Show, Action::ShowByte, Action::ShowText];
        if reports.contains(&statement.action) && self.snapshots.len() < MOST_SNAPSHOTS {
            self.snapshots.push(self.memory.clone());
        }
        match &statement.action {
            Action::Assign => {
                let value = self.value(&exprs[1])?;
                self.store(&exprs[0], value)?;
            }
            Action::Increment | Action::Decrement => {
                let change = if statement.action == Action::Increment {
                    1
                } else {
                    -1
                };
                let number = self.number(&exprs[0])? + change;
                self.store(&exprs[0], Value::Number(number, None))?;
            }
            Action::Read => {
                self.store(
                    &exprs[0],
                    Value::Number(*self.program.data.get(self.next_item)?, None),
                )?;
                self.next_item += 1;
            }
            Action::Restore => self.next_item = 0,
            Action::Swap => {
                let (first, second) = (self.value(&exprs[0])?, self.value(&exprs[1])?);
                self.store(&exprs[0], second)?;
                self.store(&exprs[1], first)?;
            }
            Action::If | Action::Select => return self.choose(statement),
            Action::For | Action::While | Action::Repeat | Action::Do => {
                return self.repeat(statement);
            }
            Action::Exit(levels) if self.number(&exprs[0])? != 0 => {
                return Some(Flow::Exit(*levels));
            }
            Action::Exit(_) | Action::Label(_) => {}
            Action::Goto(labels) => {
                return Some(self.target(labels, exprs)?.map_or(Flow::Next, Flow::Goto));
            }
            Action::Gosub(routines) => {
                if let Some(routine) = self.target(routines, exprs)? {
                    self.gosubs += 1;
                    self.enter(routine)?;
                    self.gosubs -= 1;
                    if std::mem::take(&mut self.popped) {
                        return Some(Flow::Return(None));
                    }
                }
            }
            Action::Call => match exprs[0].node {
                Node::Call(routine) => drop(self.call(routine, &exprs[0].operands)?),
                _ => return None,
            },
            Action::ReturnTwice => {
                self.popped = true;
                return (self.gosubs > 1).then_some(Flow::Return(None));
            }
            Action::Return if exprs.is_empty() => return Some(Flow::Return(None)),
            Action::Return => return Some(Flow::Return(Some(self.value(&exprs[0])?))),
            Action::Show | Action::ShowByte => {
                let bytes = self.number(&exprs[0])?.to_le_bytes();
                self.output.extend(
                    &bytes[..if statement.action == Action::Show {
                        4
                    } else {
                        1
                    }],
                );
            }
            Action::ShowText => {
                let text = self.text(&exprs[0])?;
                self.output.push(text.len() as u8);
                self.output.extend(text);
            }
        }
        Some(Flow::Next)
    }

    fn target(&mut self, targets: &[usize], exprs: &[Expr]) -> Option<Option<usize>> {
        let choice = exprs
            .first()
            .map_or(Some(1), |choice| self.number(choice))?;
        Some(
            usize::try_from(choice - 1)
                .ok()
                .and_then(|at| targets.get(at))
                .copied(),
        )
    }

    fn choose(&mut self, statement: &Statement) -> Option<Flow> {
        let mut tests = statement.exprs.iter();
        let subject = match statement.action {
            Action::Select => Some(self.number(tests.next()?)?),
            _ => None,
        };
        for block in &statement.blocks {
            let chosen = match (tests.next(), subject) {
                (None, _) => true,
                (Some(value), Some(subject)) => {
                    let value = self.number(value)?;
                    is_equality_defined(value, subject).then_some(value == subject)?
                }
                (Some(condition), None) => self.number(condition)? != 0,
            };
            if chosen {
                return self.block(block);
            }
        }
        Some(Flow::Next)
    }

    fn repeat(&mut self, statement: &Statement) -> Option<Flow> {
        let exprs = &statement.exprs[..];
        let start = if statement.action == Action::For {
            self.number(&exprs[1])?
        } else {
            0
        };
        for pass in 0..MOST_PASSES {
            let goes_on = match statement.action {
                Action::For => self.next_index(exprs, start, pass == 0)?,
                Action::While => self.number(&exprs[0])? != 0,
                Action::Repeat => pass == 0 || self.number(&exprs[0])? == 0,
                _ => true,
            };
            if !goes_on {
                return Some(Flow::Next);
            }
            match self.block(&statement.blocks[0])? {
                Flow::Next => {}
                Flow::Exit(1) => return Some(Flow::Next),
                Flow::Exit(levels) => return Some(Flow::Exit(levels - 1)),
                leaving => return Some(leaving),
            }
        }
        None
    }

    /// Moves the index of a FOR loop, and says whether the body runs with it.
    fn next_index(&mut self, exprs: &[Expr], start: i64, first: bool) -> Option<bool> {
        let (index, limit) = (&exprs[0], &exprs[2]);
        let step = |this: &mut Self| exprs.get(3).map_or(Some(1), |step| this.number(step));
        let (old, ty) = self.typed(index)?;
        let before = (self.number(limit)?, step(self)?);
        let new = if first { start } else { old + before.1 };
        self.store(index, Value::Number(new, None))?;
        let (limit, step) = (self.number(limit)?, step(self)?);
        let (ahead, left) = ((new - start) * step.signum(), (limit - new) * step.signum());
        let defined = before == (limit, step)
            && step != 0
            && ahead >= 0
            && [start, limit, step.abs()]
                .iter()
                .all(|&value| ty.ty.holds(value));
        // As with ugbc, a step that lands on the start means that the index was moved back before it.
        defined.then_some(left >= 0 && (first || ahead > 0))
    }

    fn call(&mut self, routine: usize, arguments: &[Expr]) -> Option<Option<Value>> {
        let RoutineKind::Procedure { parameters, .. } = &self.program.routines[routine].kind else {
            return None;
        };
        let values: Vec<_> = arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect::<Option<_>>()?;
        for (&parameter, value) in parameters.iter().zip(values) {
            self.store(&Node::Variable(parameter).of([]), value)?;
        }
        self.enter(routine)
    }

    fn enter(&mut self, index: usize) -> Option<Option<Value>> {
        let routine = &self.program.routines[index];
        self.depth += 1;
        if self.depth > DEEPEST_CALL {
            return None;
        }
        let result = match (self.block(&routine.body)?, &routine.kind) {
            (Flow::Return(result), _) => result,
            (Flow::Exit(_) | Flow::Goto(_), _) => return None,
            (_, RoutineKind::Subroutine { returns: false }) => self.enter(index - 1)?,
            (
                _,
                RoutineKind::Procedure {
                    result: Some((_, result)),
                    ..
                },
            ) => Some(self.value(result)?),
            _ => None,
        };
        self.depth -= 1;
        Some(result)
    }

    /// The variable and the element of it that an expression names.
    fn place(&mut self, expr: &Expr) -> Option<(usize, usize)> {
        let Node::Variable(variable) = expr.node else {
            return None;
        };
        let mut element = 0;
        for (index, &size) in expr
            .operands
            .iter()
            .zip(&self.program.variables[variable].dimensions)
        {
            element = element * size
                + usize::try_from(self.number(index)?)
                    .ok()
                    .filter(|&index| index < size)?;
        }
        Some((variable, element))
    }

    fn store(&mut self, place: &Expr, value: Value) -> Option<()> {
        let (variable, element) = self.place(place)?;
        self.memory[variable][element] = match (value, self.program.variables[variable].ty) {
            (Value::Number(number, _), Some(ty)) => Value::Number(ty.wrap(number), Some(ty)),
            (text @ Value::Text(_), None) => text,
            _ => return None,
        };
        Some(())
    }

    fn number(&mut self, expr: &Expr) -> Option<i64> {
        match self.value(expr)? {
            Value::Number(number, _) => Some(number),
            Value::Text(_) => None,
        }
    }

    fn typed(&mut self, expr: &Expr) -> Option<(i64, Operand)> {
        match self.value(expr)? {
            Value::Number(number, ty) => Some((
                number,
                Operand {
                    ty: ty?,
                    literal: expr.literal(),
                },
            )),
            Value::Text(_) => None,
        }
    }

    fn text(&mut self, expr: &Expr) -> Option<Vec<u8>> {
        match self.value(expr)? {
            Value::Text(text) => Some(text),
            Value::Number(..) => None,
        }
    }

    fn count(&mut self, expr: &Expr) -> Option<usize> {
        u8::try_from(self.number(expr)?).ok().map(usize::from)
    }

    fn value(&mut self, expr: &Expr) -> Option<Value> {
        let operands = &expr.operands[..];
        let (number, ty) = match expr.node {
            Node::Literal(value) => (value, Some(Type::of_literal(value))),
            Node::Input(input) => (
                self.program.inputs[input].1,
                Some(self.program.inputs[input].0),
            ),
            Node::LaterInput(first) => (
                BYTE.wrap(
                    self.program
                        .inputs
                        .get(first + self.count(&operands[0])?)?
                        .1,
                ),
                Some(BYTE),
            ),
            Node::Variable(_) => {
                return self
                    .place(expr)
                    .map(|(variable, element)| self.memory[variable][element].clone());
            }
            Node::Cast(ty) => (ty.wrap(self.number(&operands[0])?), Some(ty)),
            Node::Binary(operator) => return self.binary(operator, &operands[0], &operands[1]),
            Node::Not => {
                let (number, Operand { ty, .. }) = self.typed(&operands[0])?;
                (ty.wrap(!number), Some(ty))
            }
            Node::Negate | Node::Abs => {
                let (number, Operand { ty, .. }) = self.typed(&operands[0])?;
                let result = if expr.node == Node::Abs {
                    number.abs()
                } else {
                    -number
                };
                (ty.holds(result).then_some(result)?, None)
            }
            Node::Sign => (self.number(&operands[0])?.signum(), None),
            Node::Min | Node::Max => {
                let ((x, left), (y, right)) =
                    (self.typed(&operands[0])?, self.typed(&operands[1])?);
                let result = if expr.node == Node::Min {
                    x.min(y)
                } else {
                    x.max(y)
                };
                ((left.ty == right.ty).then_some(result)?, None)
            }
            Node::Call(routine) => return self.call(routine, operands)?,
            Node::Len => (self.text(&operands[0])?.len() as i64, None),
            Node::Asc => ((*self.text(&operands[0])?.first()?).into(), None),
            _ => {
                return self
                    .text_value(expr)
                    .filter(|text| text.len() <= LONGEST_TEXT)
                    .map(Value::Text);
            }
        };
        Some(Value::Number(number, ty))
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Option<Value> {
        let values = (self.value(left)?, self.value(right)?);
        // Whether a variable is read before or after a call beside it is left open.
        if left.is_plain_variable()
            && matches!(right.node, Node::Call(_))
            && self.value(left)? != values.0
        {
            return None;
        }
        match values {
            (Value::Number(x, x_type), Value::Number(y, y_type)) => {
                let operand = |ty: Option<Type>, expr: &Expr| {
                    Some(Operand {
                        ty: ty?,
                        literal: expr.literal(),
                    })
                };
                let (outcome, number) =
                    operator.apply((operand(x_type, left)?, x), (operand(y_type, right)?, y))?;
                Some(Value::Number(number, outcome.certain.then_some(outcome.ty)))
            }
            (Value::Text(x), Value::Text(y)) if COMPARISONS.contains(&operator) => {
                // Only where the dictionary and "shorter first" agree.
                let order = x.cmp(&y);
                let agreed = order == x.len().cmp(&y.len()).then(order)
                    || matches!(operator, Operator::Equal | Operator::Unequal);
                agreed.then(|| Value::Number(operator.truth(order), Some(SIGNED_BYTE)))
            }
            _ => None,
        }
    }

    fn text_value(&mut self, expr: &Expr) -> Option<Vec<u8>> {
        let operands = &expr.operands[..];
        match &expr.node {
            Node::Text(text) => return Some(text.to_ascii_uppercase().into_bytes()),
            Node::Chr => return Some(vec![self.count(&operands[0])? as u8]),
            Node::Str => return Some(self.number(&operands[0])?.to_string().into_bytes()),
            _ => {}
        }
        let text = self.text(&operands[0])?;
        let (skip, take) = match expr.node {
            Node::Join => return Some([text, self.text(&operands[1])?].concat()),
            Node::Left => (0, self.count(&operands[1])?),
            Node::Right => (
                text.len().saturating_sub(self.count(&operands[1])?),
                text.len(),
            ),
            _ => (
                self.count(&operands[1])?.checked_sub(1)?,
                self.count(&operands[2])?,
            ),
        };
        Some(text.into_iter().skip(skip).take(take).collect())
    }
}
