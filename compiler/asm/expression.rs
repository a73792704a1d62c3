//! Expressions, with ca65's operators and precedence.

use smallvec::SmallVec;

use super::instruction::Base;
use super::lexer::{Token, tokenise};
use super::symbols::{Definition, SymbolId, Symbols};
use super::{Constant, Problem};

const DEEPEST: usize = 64;
/// Equates that name each other could otherwise take exponential time.
const MOST_STEPS: usize = 2000;

/// A number, or an offset into a section whose address is not yet chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub section: Option<usize>,
    pub number: i64,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Undefined(SymbolId),
    NeedsAddress,
    DivisionByZero,
    TooComplex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Value(Value),
    Symbol(SymbolId),
    Unary(&'static str),
    Binary(&'static str),
}

/// The steps of a stack machine, so that no length of expression needs recursion.
#[derive(Clone, Debug, Default)]
pub struct Expression(SmallVec<[Step; 3]>);

/// Binary operators from the loosest to the tightest.
const LEVELS: [&[&str]; 5] = [
    &["||"],
    &["&&", "xor"],
    &["=", "<>", "<", ">", "<=", ">="],
    &["+", "-", "|"],
    &["*", "/", "mod", "&", "^", "<<", ">>"],
];

const SPELT_OPERATORS: [(&str, &str); 13] = [
    ("or", "||"),
    ("and", "&&"),
    ("xor", "xor"),
    ("not", "!"),
    ("mod", "mod"),
    ("bitor", "|"),
    ("bitand", "&"),
    ("bitxor", "^"),
    ("bitnot", "~"),
    ("shl", "<<"),
    ("shr", ">>"),
    ("lobyte", "<"),
    ("hibyte", ">"),
];

impl Value {
    pub fn constant(number: i64) -> Self {
        Value {
            section: None,
            number,
        }
    }
}

impl Unknown {
    pub fn describe(self, symbols: &Symbols) -> Problem {
        match self {
            Unknown::Undefined(id) => match symbols.name(id) {
                ":" => "there is no unnamed label for this to refer to".into(),
                name => format!("`{name}` is not defined"),
            },
            Unknown::NeedsAddress => "a constant is needed here, not an address".into(),
            Unknown::DivisionByZero => "this divides by zero".into(),
            Unknown::TooComplex => "this value depends on itself, or is too complex".into(),
        }
    }
}

impl Expression {
    /// Reads all of `tokens`. `here` is the value of `*`.
    pub fn parse<'a>(
        tokens: &[Token<'a>],
        symbols: &mut Symbols<'a>,
        here: Value,
    ) -> Result<Self, Problem> {
        let mut parser = Parser {
            tokens,
            symbols,
            here,
            steps: Expression::default(),
            depth: 0,
        };
        parser.whole()?;
        match parser.tokens.first() {
            Some(extra) => Err(format!("{} is not expected here", extra.describe())),
            None => Ok(parser.steps),
        }
    }

    pub fn of_constant<'a>(constant: &'a Constant, symbols: &mut Symbols<'a>, here: Value) -> Self {
        let number = |number: i32| Step::Value(Value::constant(number.into()));
        let base = match &constant.base {
            Base::Zero => None,
            Base::Here => Some(Step::Value(here)),
            Base::Label(name) => symbols.refer(Token::Name(name)).map(Step::Symbol),
        };
        let mut steps = SmallVec::from_slice(&[number(constant.offset)]);
        steps.extend(base.into_iter().flat_map(|base| [base, Step::Binary("+")]));
        if constant.wraps() {
            steps.extend([number(0xFFFF), Step::Binary("&")]);
        }
        steps.extend(constant.half.map(Step::Unary));
        Expression(steps)
    }

    pub fn of_symbol(id: SymbolId) -> Self {
        Expression([Step::Symbol(id)].into_iter().collect())
    }

    /// Whether the last operation takes a low or high byte.
    pub fn is_one_byte(&self) -> bool {
        matches!(self.0.last(), Some(Step::Unary("<" | ">" | "^")))
    }

    /// `addresses` are those of the sections, or empty before they are chosen.
    pub fn evaluate(&self, symbols: &Symbols, addresses: &[u16]) -> Result<Value, Unknown> {
        let mut evaluation = Evaluation {
            symbols,
            addresses,
            steps_left: MOST_STEPS + self.0.len(),
        };
        evaluation.run(self, 0)
    }

    pub fn number(&self, symbols: &Symbols, addresses: &[u16]) -> Result<i64, Unknown> {
        self.evaluate(symbols, addresses).and_then(absolute)
    }
}

/// Evaluates a condition or size of the runtime, where `!` binds tightly.
pub fn evaluate_setting(text: &str, setting: impl Fn(&str) -> Option<i64>) -> Result<i64, Problem> {
    // A leading plus keeps a leading `!` from taking all that follows.
    let mut tokens = vec![Token::Sign("+")];
    for token in tokenise(text)? {
        match token {
            Token::Name(name) => tokens.push(setting(name).map_or(token, Token::Number)),
            Token::Sign("(") => tokens.extend([token, Token::Sign("+")]),
            _ => tokens.push(token),
        }
    }
    let mut symbols = Symbols::default();
    let expression = Expression::parse(&tokens, &mut symbols, Value::constant(0))?;
    let number = expression.number(&symbols, &[]);
    number.map_err(|unknown| unknown.describe(&symbols))
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    symbols: &'t mut Symbols<'a>,
    here: Value,
    steps: Expression,
    depth: usize,
}

impl<'a> Parser<'_, 'a> {
    fn take_operator(&mut self, wanted: &[&str]) -> Option<&'static str> {
        let operator = match *self.tokens.first()? {
            Token::Sign(sign) => sign,
            Token::Directive(word) => {
                let mut spellings = SPELT_OPERATORS.iter();
                spellings
                    .find(|(spelt, _)| spelt.eq_ignore_ascii_case(word))?
                    .1
            }
            _ => return None,
        };
        wanted.contains(&operator).then(|| {
            self.tokens = &self.tokens[1..];
            operator
        })
    }

    fn whole(&mut self) -> Result<(), Problem> {
        let negated = self.take_operator(&["!"]);
        self.binary(0)?;
        self.steps.0.extend(negated.map(Step::Unary));
        Ok(())
    }

    fn binary(&mut self, level: usize) -> Result<(), Problem> {
        let Some(operators) = LEVELS.get(level) else {
            return self.unary();
        };
        self.binary(level + 1)?;
        while let Some(operator) = self.take_operator(operators) {
            self.binary(level + 1)?;
            self.steps.0.push(Step::Binary(operator));
        }
        Ok(())
    }

    fn unary(&mut self) -> Result<(), Problem> {
        if self.depth == DEEPEST {
            return Err(format!("this expression nests more than {DEEPEST} deep"));
        }
        self.depth += 1;
        if let Some(operator) = self.take_operator(&["+", "-", "~", "<", ">", "^", "!"]) {
            self.unary()?;
            self.steps.0.push(Step::Unary(operator));
        } else if self.take_operator(&["("]).is_some() {
            self.whole()?;
            self.take_operator(&[")"]).ok_or("a `)` is missing")?;
        } else {
            self.atom()?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn atom(&mut self) -> Result<(), Problem> {
        use Token::{Directive, Name, Number, Sign};
        let constant = |number| Step::Value(Value::constant(number));
        let (step, length) = match *self.tokens {
            [] => return Err("a value is missing".into()),
            [Number(number), ..] => (constant(number), 1),
            [Sign("*"), ..] => (Step::Value(self.here), 1),
            [Sign("::"), Name(name), ..] => {
                (Step::Symbol(self.symbols.refer_inside(None, name)), 2)
            }
            [Name(outer), Sign("::"), Name(name), ..] => (
                Step::Symbol(self.symbols.refer_inside(Some(outer), name)),
                3,
            ),
            [Directive(function), Sign("("), argument, Sign(")"), ..] => {
                (constant(self.function(function, argument)?), 4)
            }
            [token, ..] => match self.symbols.refer(token) {
                Some(id) => (Step::Symbol(id), 1),
                None => {
                    return Err(format!(
                        "a value is needed in place of {}",
                        token.describe()
                    ));
                }
            },
        };
        self.steps.0.push(step);
        self.tokens = &self.tokens[length..];
        Ok(())
    }

    fn function(&mut self, name: &str, argument: Token<'a>) -> Result<i64, Problem> {
        let symbol = self.symbols.refer(argument);
        match (name.to_ascii_lowercase().as_str(), argument, symbol) {
            ("strlen", Token::Text(text), _) => Ok(text.len() as i64),
            ("def" | "defined", _, Some(id)) => Ok(self.symbols.definition(id).is_some().into()),
            _ => Err(format!("`.{name}` is not supported here")),
        }
    }
}

struct Evaluation<'e> {
    symbols: &'e Symbols<'e>,
    addresses: &'e [u16],
    steps_left: usize,
}

impl Evaluation<'_> {
    fn run(&mut self, expression: &Expression, depth: usize) -> Result<Value, Unknown> {
        let steps_left = self.steps_left.checked_sub(expression.0.len());
        let steps_left = steps_left.filter(|_| depth < DEEPEST);
        self.steps_left = steps_left.ok_or(Unknown::TooComplex)?;
        let mut stack = SmallVec::<[Value; 4]>::new();
        for &step in &expression.0 {
            let mut pop = || stack.pop().ok_or(Unknown::TooComplex);
            let value = match step {
                Step::Value(value) => self.located(value),
                Step::Symbol(id) => match self.symbols.definition(id) {
                    Some(Definition::Known(value)) => self.located(*value),
                    Some(Definition::Deferred(inner)) => self.run(inner, depth + 1)?,
                    None => return Err(Unknown::Undefined(id)),
                },
                Step::Unary(operator) => Value::constant(unary(operator, absolute(pop()?)?)),
                Step::Binary(operator) => {
                    let right = pop()?;
                    relative_binary(operator, pop()?, right)?
                }
            };
            stack.push(value);
        }
        stack.pop().ok_or(Unknown::TooComplex)
    }

    fn located(&self, value: Value) -> Value {
        match value.section.and_then(|index| self.addresses.get(index)) {
            Some(&start) => Value::constant(value.number.wrapping_add(start.into())),
            None => value,
        }
    }
}

fn absolute(value: Value) -> Result<i64, Unknown> {
    match value.section {
        None => Ok(value.number),
        Some(_) => Err(Unknown::NeedsAddress),
    }
}

fn unary(operator: &str, number: i64) -> i64 {
    match operator {
        "-" => number.wrapping_neg(),
        "~" => !number,
        "<" => number & 0xFF,
        ">" => number >> 8 & 0xFF,
        "^" => number >> 16 & 0xFF,
        "!" => (number == 0).into(),
        _ => number,
    }
}

fn relative_binary(operator: &str, left: Value, right: Value) -> Result<Value, Unknown> {
    let section = match (operator, left.section, right.section) {
        (_, None, None) => None,
        ("+" | "-", section, None) | ("+", None, section) => section,
        ("-", first, second) if first == second => None,
        _ => return Err(Unknown::NeedsAddress),
    };
    let number = binary(operator, left.number, right.number)?;
    Ok(Value { section, number })
}

fn binary(operator: &str, left: i64, right: i64) -> Result<i64, Unknown> {
    let shift = u32::try_from(right).unwrap_or(u32::MAX);
    Ok(match operator {
        "/" | "mod" if right == 0 => return Err(Unknown::DivisionByZero),
        "/" => left.wrapping_div(right),
        "mod" => left.wrapping_rem(right),
        "*" => left.wrapping_mul(right),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "&" => left & right,
        "|" => left | right,
        "^" => left ^ right,
        "<<" => left.unbounded_shl(shift),
        ">>" => left.unbounded_shr(shift),
        "&&" => (left != 0 && right != 0).into(),
        "||" => (left != 0 || right != 0).into(),
        "xor" => ((left != 0) != (right != 0)).into(),
        "<>" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        _ => (left == right).into(),
    })
}
