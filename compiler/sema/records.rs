//! TYPE, and the values that live only in memory: records and NUMBERs.

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use super::{Checker, Definition, DefinitionKind, Library, Result, Type, error};
use crate::abi::routine;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, BasicType, Name};
use crate::tree::{Emit, Expr, ExprKind, Place, RecordId};

/// Keeps a copy of a whole record, which is written out field by field, short.
const MOST_BYTES: u16 = 1024;

#[derive(Default)]
pub(super) struct Records {
    all: PrimaryMap<RecordId, Record>,
    by_name: FxHashMap<String, RecordId>,
    /// The TYPE that has not met its END TYPE.
    open: Option<Record>,
}

struct Record {
    name: Name,
    fields: Vec<Field>,
    size: u16,
    /// How many records deep its fields go.
    depth: u8,
    /// Its place among the definitions.
    definition: usize,
}

#[derive(Clone)]
struct Field {
    name: String,
    offset: u16,
    ty: Type,
    definition: usize,
}

impl<L: Library> Checker<'_, L> {
    pub fn basic_type(&mut self, basic: BasicType) -> Type {
        Type::named(basic, self.rules.number_size)
    }

    pub fn suffix_type(&mut self, name: &Name) -> Option<Type> {
        let written = name.suffix.map(|suffix| self.basic_type(suffix));
        self.type_on_trial(name).or(written)
    }

    pub fn named_type(&mut self, written: &ast::Type) -> Result<Type> {
        let name = match written {
            ast::Type::Basic(basic) => return Ok(self.basic_type(*basic)),
            ast::Type::Record(name) => name,
        };
        if let Some(&id) = self.records.by_name.get(&name.text) {
            let record = &self.records.all[id];
            self.names.others[record.definition].uses.push(name.span);
            return Ok(Type::Record(id, record.size));
        }
        let message = format!("there is no TYPE `{}` above this line", name.text);
        let diagnostic = Diagnostic::error(name.span, message);
        let built_in = [
            "BIT", "BYTE", "WORD", "INTEGER", "DWORD", "LONG", "FLOAT", "STRING",
        ];
        let upper = name.text.to_uppercase();
        Err(match built_in.contains(&upper.as_str()) {
            true => diagnostic
                .help(format!("keywords are upper case: write `{upper}`"))
                .rewrite(&name.text, &upper),
            false => self.suggest_other(diagnostic, &name.text, DefinitionKind::Record),
        }
        .into())
    }

    /// The type that an `AS` or else a suffix gives.
    pub fn declared_type(
        &mut self,
        name: &Name,
        written: Option<&ast::Type>,
    ) -> Result<Option<Type>> {
        match written.filter(|_| self.type_on_trial(name).is_none()) {
            Some(written) => self.named_type(written).map(Some),
            None => Ok(self.suffix_type(name)),
        }
    }

    pub fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Record(id, _) => self.records.all[id].name.text.clone(),
            _ => ty.to_string(),
        }
    }

    pub fn record_name(&self, ty: Type) -> Option<String> {
        matches!(ty, Type::Record(..)).then(|| self.type_name(ty))
    }

    /// The same for two types only if each can take the other's values.
    pub fn type_in_words(&self, ty: Type) -> String {
        let field = |(name, _, ty)| format!("{name} AS {}", self.type_in_words(ty));
        match ty {
            Type::Number(size) => format!("NUMBER of {size} bytes"),
            Type::Record(..) => {
                let fields = Vec::from_iter(self.fields_of(ty).map(field));
                format!("record of ({})", fields.join(", "))
            }
            _ => ty.to_string(),
        }
    }

    /// False for a record whose TYPE is further down.
    pub fn knows_type(&self, ty: Type) -> bool {
        !matches!(ty, Type::Record(id, _) if !self.records.all.is_valid(id))
    }

    pub fn in_record(&self) -> bool {
        self.records.open.is_some()
    }

    pub fn begin_record(&mut self, name: &Name) {
        self.abandon_record();
        if self.records.by_name.contains_key(&name.text) {
            let message = format!("there is already a TYPE `{}`", name.text);
            self.report(Diagnostic::error(name.span, message));
        }
        self.records.open = Some(Record {
            name: name.clone(),
            fields: Vec::new(),
            size: 0,
            depth: 0,
            definition: self.names.others.len(),
        });
        let (text, kind) = (&name.text, DefinitionKind::Record);
        let definition = Definition::new(text, name.span, kind, format!("TYPE {text}"));
        self.names.others.push(definition);
    }

    pub fn add_field(&mut self, declaration: &ast::Declaration) -> Result<()> {
        const DEEPEST: u8 = 16;
        let name = &declaration.name;
        let ty = self.declared_type(name, declaration.as_type.as_ref())?;
        let ty = ty.unwrap_or(self.rules.defaults.variable);
        let depth = match ty {
            Type::Record(id, _) => self.records.all[id].depth + 1,
            _ => 0,
        };
        let declared = format!("{} AS {}", name.text, self.type_name(ty));
        let mut definition =
            Definition::new(&name.text, name.span, DefinitionKind::Field, declared);
        definition.record = self.record_name(ty);
        let Some(record) = &mut self.records.open else {
            return Ok(());
        };
        let problem = if declaration.dimensions.is_some() || declaration.initialiser.is_some() {
            "a field has only a name and a type".to_owned()
        } else if record.fields.iter().any(|field| field.name == name.text) {
            format!("there is already a field `{}`", name.text)
        } else if record.size + ty.size() > MOST_BYTES {
            format!("a record may take at most {MOST_BYTES} bytes")
        } else if depth > DEEPEST {
            format!("records may be nested at most {DEEPEST} deep")
        } else {
            record.fields.push(Field {
                name: name.text.clone(),
                offset: record.size,
                ty,
                definition: self.names.others.len(),
            });
            definition.field_of = Some(record.name.text.clone());
            self.names.others.push(definition);
            record.size += ty.size();
            record.depth = record.depth.max(depth);
            return Ok(());
        };
        Err(error(declaration.span, problem))
    }

    pub fn end_record(&mut self) -> Result<()> {
        let record = self.records.open.take();
        let mut record = record.ok_or_else(|| error(self.span(), "END TYPE without TYPE"))?;
        record.size = record.size.max(1);
        let text = record.name.text.clone();
        let id = self.records.all.push(record);
        self.records.by_name.insert(text, id);
        Ok(())
    }

    pub fn abandon_record(&mut self) {
        if let Some(record) = &self.records.open {
            self.report(Diagnostic::error(
                record.name.span,
                "this TYPE has no END TYPE",
            ));
            let closed = self.end_record();
            self.recover(closed);
        }
    }

    pub fn field_of(&mut self, record: &Place, span: Span, name: &Name) -> Result<Place> {
        let Type::Record(id, _) = record.ty else {
            let (text, ty) = (self.sources.snippet(span), record.ty.with_article());
            return Err(error(
                span,
                format!("`{text}` is {ty}, and only a record has fields"),
            ));
        };
        let Record {
            fields,
            name: owner,
            ..
        } = &self.records.all[id];
        match fields.iter().find(|field| field.name == name.text) {
            Some(field) => {
                self.names.others[field.definition].uses.push(name.span);
                Ok(record.part(field.offset, field.ty))
            }
            None => {
                let message = format!("TYPE `{}` has no field `{}`", owner.text, name.text);
                let names = fields.iter().map(|field| field.name.as_str());
                Err(Diagnostic::error(name.span, message)
                    .suggest(&name.text, names)
                    .into())
            }
        }
    }

    /// Runs what leads up to a record or a NUMBER, and gives the place where it then is.
    pub fn place_of_block(&mut self, mut value: Expr) -> Result<Place> {
        loop {
            match value.kind {
                ExprKind::Read(place) => return Ok(self.keep_place(*place)),
                ExprKind::After(steps, inner) => {
                    self.append(steps);
                    value = *inner;
                }
                _ => return Err(error(self.span(), "a variable is needed here")),
            }
        }
    }

    /// The name, offset and type of each field, if it is a record.
    pub fn fields_of(&self, ty: Type) -> impl Iterator<Item = (&str, u16, Type)> {
        let fields = match ty {
            Type::Record(id, _) => &self.records.all[id].fields[..],
            _ => &[],
        };
        fields.iter().map(|it| (&*it.name, it.offset, it.ty))
    }

    /// The fields of a record, and of the records in it; or else the place itself.
    pub fn leaves_of(&self, place: &Place) -> Vec<Place> {
        let Type::Record(id, _) = place.ty else {
            return vec![place.clone()];
        };
        let fields = self.records.all[id].fields.iter();
        fields
            .flat_map(|field| self.leaves_of(&place.part(field.offset, field.ty)))
            .collect()
    }

    pub fn copy_block(&mut self, target: &Place, value: Expr) -> Result<()> {
        const MOST_UNROLLED: u16 = 8;
        let target = self.keep_place(target.clone());
        let source = self.place_of_block(value)?;
        let parts: Vec<(u16, Type)> = match target.ty {
            Type::Record(id, _) => {
                let fields = self.records.all[id].fields.iter();
                fields.map(|field| (field.offset, field.ty)).collect()
            }
            ty if ty.size() <= MOST_UNROLLED => (0..ty.size()).map(|at| (at, Type::Byte)).collect(),
            ty => {
                let (from, to) = (self.address_of(&source), self.address_of(&target));
                self.call(routine::MOVE_MEMORY, [from, to, Expr::word(ty.size())]);
                return Ok(());
            }
        };
        for (offset, ty) in parts {
            self.assign(&target.part(offset, ty), source.part(offset, ty).read())?;
        }
        Ok(())
    }
}
