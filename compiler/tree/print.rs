//! The typed tree as text, for `--emit`.

use std::fmt::{self, Display, Formatter};

use super::{
    Expr, ExprKind, Label, Place, PlaceKind, Program, RuntimeCall, Stmt, StmtKind, Symbol,
};

impl Display for Program {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for (setting, value) in &self.settings {
            writeln!(out, "setting {} = {value}", setting.name())?;
        }
        for unit in self.requirements.keys() {
            writeln!(out, "require {}", unit.name())?;
        }
        for variable in self.variables.values() {
            if let Some(value) = &variable.fixed {
                writeln!(out, "fixed {} = {}", variable.name, self.expr(value))?;
            }
        }
        writeln!(out, "{}", self.block(&self.code, "\n"))
    }
}

impl Program {
    fn block(&self, code: &[Stmt], separator: &str) -> String {
        let lines = code.iter().map(|stmt| self.stmt(stmt, separator));
        let lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
        lines.join(separator)
    }

    fn stmt(&self, stmt: &Stmt, separator: &str) -> String {
        let (expr, label) = (|value| self.expr(value), |label: &Label| self.label(*label));
        let inner = |code| self.block(code, "; ");
        match &stmt.kind {
            StmtKind::Store(place, value) => format!("{} = {}", self.place(place), expr(value)),
            StmtKind::Keep(id, value) => format!("{id} = {}", expr(value)),
            StmtKind::Runtime(call) => self.runtime_call(call),
            StmtKind::Assembly(assembly) => {
                let lines: Vec<&str> = assembly.lines.iter().map(|(line, _)| line.trim()).collect();
                let targets: Vec<String> = assembly.leads_to.iter().map(label).collect();
                format!("assembly {lines:?} to {targets:?}")
            }
            StmtKind::If(test, yes, no) => {
                format!(
                    "if {} {{{}}} else {{{}}}",
                    expr(test),
                    inner(yes),
                    inner(no)
                )
            }
            StmtKind::While(before, test, after) => {
                format!(
                    "loop {{{}}} while {} {{{}}}",
                    inner(before),
                    expr(test),
                    inner(after)
                )
            }
            StmtKind::Later(id) => self.block(&self.later[*id], separator),
            StmtKind::Label(here) => format!("{}:", label(here)),
            StmtKind::Goto(to) => format!("goto {}", label(to)),
            StmtKind::Branch(test, yes, no) => {
                format!("branch {}, {}, {}", expr(test), label(yes), label(no))
            }
            StmtKind::Switch(value, cases, otherwise) => {
                let cases = cases
                    .iter()
                    .map(|(key, to)| format!("{key}: {}, ", label(to)));
                let cases: String = cases.collect();
                format!("switch {}, {cases}{}", expr(value), label(otherwise))
            }
            StmtKind::Call(to) => format!("call {}", label(to)),
            kind @ (StmtKind::Return | StmtKind::DropReturn | StmtKind::Halt | StmtKind::Stop) => {
                format!("{kind:?}").to_lowercase()
            }
        }
    }

    fn expr(&self, value: &Expr) -> String {
        let operands = || self.list(value.operands());
        match &value.kind {
            ExprKind::Constant(number) => number.to_string(),
            ExprKind::Address(symbol, 0) => format!("&{}", self.symbol(*symbol)),
            ExprKind::Address(symbol, offset) => format!("&{}{offset:+}", self.symbol(*symbol)),
            ExprKind::Read(place) => self.place(place),
            ExprKind::Kept(id) => id.to_string(),
            ExprKind::Resize(_) => format!("{:?}({})", value.ty, operands()),
            ExprKind::Binary(operator, _) => format!("{operator:?}({})", operands()),
            ExprKind::ShiftLeft(_, by) => format!("({} << {by})", operands()),
            ExprKind::ShiftRight(_, by) => format!("({} >> {by})", operands()),
            ExprKind::Compare(test, _) => format!("{test:?}({})", operands()),
            ExprKind::Choose(_) => format!("Choose({})", operands()),
            ExprKind::Runtime(call) => self.runtime_call(call),
            ExprKind::String(op, _) => format!("{op:?}({})", operands()),
            ExprKind::After(steps, _) => format!("{{{}; {}}}", self.block(steps, "; "), operands()),
            ExprKind::Known(..) => operands(),
        }
    }

    fn list(&self, values: &[Expr]) -> String {
        let values: Vec<String> = values.iter().map(|value| self.expr(value)).collect();
        values.join(", ")
    }

    fn runtime_call(&self, call: &RuntimeCall) -> String {
        format!("{}({})", call.routine.name(), self.list(&call.arguments))
    }

    fn place(&self, place: &Place) -> String {
        let at = place.position().map_or(String::new(), |at| self.expr(at));
        match place.kind {
            PlaceKind::Variable(id) => self.variables[id].name.clone(),
            PlaceKind::Element { object, field, .. } => {
                format!("{}[{at}].{field}", self.objects[object].name)
            }
            PlaceKind::PackedBit { object, .. } => {
                format!("{}[bit {at}]", self.objects[object].name)
            }
            PlaceKind::Memory(_) => format!("{:?}[{at}]", place.ty),
        }
    }

    fn symbol(&self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Object(id) => self.objects[id].name.clone(),
            Symbol::Variable(id) => self.variables[id].name.clone(),
            Symbol::Runtime(unit) => unit.name().to_owned(),
            Symbol::Handler(label) | Symbol::Code(label) => self.label(label),
        }
    }

    fn label(&self, label: Label) -> String {
        self.labels[label]
            .clone()
            .unwrap_or_else(|| label.to_string())
    }
}
