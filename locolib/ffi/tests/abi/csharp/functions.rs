//! Functions: their imports, and a class for each handle that has them as its members.

use cbindgen::ir::{Function, ItemContainer, Type};
use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use super::{
    Interface, block, documented, file, is_count, is_string, pointee, renamed, sentences, type_name, value_type,
};

const LIBRARY: &str = r#"#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
const string Library = "__Internal";
#else
const string Library = "loco";
#endif"#;

/// Arguments that a caller may leave out, if they come last.
const DEFAULTS: &[(&str, &str)] = &[("number", "1"), ("timeout", "0")];

const KEYWORDS: &[&str] = &["base", "event", "fixed", "lock", "object", "out", "params", "string"];

/// One argument, or an array with its count.
struct Argument {
    /// As the import declares it.
    imported: String,
    /// As the wrapper declares it.
    declared: String,
    /// As the wrapper passes it to the import.
    passed: String,
    /// The type and the name of what the call writes.
    written: Option<(String, String)>,
    /// For a buffer that the call fills, the type of its items.
    listed: Option<String>,
}

impl Interface<'_> {
    pub fn native(&self) -> String {
        let imports = self.bindings.functions.iter().map(|function| {
            let arguments = joined(&self.arguments(function), |argument| &argument.imported);
            let result = if pointee(&function.ret).is_some() { "IntPtr".into() } else { value_type(&function.ret) };
            format!(
                "[DllImport(Library, CallingConvention = Cdecl)]\npublic static extern {result} {}({arguments});",
                function.path
            )
        });
        let head = format!("{LIBRARY}\nconst CallingConvention Cdecl = CallingConvention.Cdecl;");
        file(&[block("static partial class Native", &Vec::from_iter([head].into_iter().chain(imports)), "\n\n")])
    }

    pub fn handles(&self) -> String {
        let wanted = self.bindings.functions.iter().filter(|function| {
            !function.path.name().ends_with("_free") && !self.by_hand.contains(&format!("{}(", function.path))
        });
        let wanted: Vec<_> = wanted.map(|function| (self.owner(function), function)).collect();
        let classes = self.handle_items().map(|item| {
            let (handle, documentation) = (item.deref().export_name(), item.deref().documentation());
            let (class, free) = (type_name(handle), handle.to_snake_case() + "_free");
            let made = format!("internal {class}(IntPtr made) : base(made, Native.{free})");
            let mut members = vec![match item {
                ItemContainer::Struct(_) => format!(
                    "/// <summary>What it holds. Read it before disposing of this.</summary>\n\
                     public readonly {class}Data Data;\n\n{made} {{ Data = Marshal.PtrToStructure<{class}Data>(made); }}"
                ),
                _ => made + " { }",
            }];
            members.extend(wanted.iter().filter(|(owner, _)| *owner == handle).map(|(_, it)| self.member(handle, it)));
            documented(documentation, &block(&format!("public sealed partial class {class} : Handle"), &members, "\n\n"))
        });
        file(&Vec::from_iter(classes))
    }

    fn handle_items(&self) -> impl Iterator<Item = &ItemContainer> {
        self.bindings.items.iter().filter(|item| self.is_handle(item.deref().export_name()))
    }

    /// The C name of the handle that a type points to.
    fn handle_of<'t>(&self, ty: &'t Type) -> Option<&'t str> {
        let Type::Path(path) = pointee(ty)? else { return None };
        self.is_handle(path.name()).then(|| path.name())
    }

    /// The handle that a function's name begins with, or else that of its first argument.
    fn owner<'f>(&'f self, function: &'f Function) -> &'f str {
        let handles = self.handle_items().map(|item| item.deref().export_name());
        let named = handles.filter(|handle| function.path.name().starts_with(&(handle.to_snake_case() + "_")));
        let owner = named.max_by_key(|handle| handle.len()).or_else(|| self.handle_of(&function.args.first()?.ty));
        owner.unwrap_or_else(|| panic!("{} is of no handle: wrap it in Interop.cs", function.path))
    }

    fn arguments(&self, function: &Function) -> Vec<Argument> {
        let (mut all, mut given) = (Vec::new(), function.args.iter().peekable());
        let frees = function.path.name().ends_with("_free");
        while let Some(argument) = given.next() {
            let (ty, c_name) = (&argument.ty, argument.name.as_deref().unwrap());
            let name = if KEYWORDS.contains(&c_name) { format!("@{c_name}") } else { c_name.to_lower_camel_case() };
            let plain = |imported: &str, declared: &str, passed: String| Argument {
                imported: format!("{imported} {name}"),
                declared: format!("{declared} {name}"),
                passed,
                written: None,
                listed: None,
            };
            all.push(match (pointee(ty), self.handle_of(ty)) {
                _ if frees => plain("IntPtr", "IntPtr", name.clone()),
                (_, Some(handle)) => plain("SafeHandle", &type_name(handle), format!("Native.OrNull({name})")),
                (Some(of), _) if given.next_if(|next| is_count(&next.ty)).is_some() => {
                    let (item, count) = (value_type(of), format!("Native.Count({name})"));
                    let array = match ty {
                        Type::Ptr { is_const: false, .. } => {
                            let list = plain("", "", "list, Native.Count(list)".into());
                            Argument { listed: Some(item.clone()), ..list }
                        }
                        _ if is_string(of) => plain("", "string[]", format!("pins.Add({name}), {count}")),
                        _ => plain("", &format!("{item}[]"), format!("{name}, {count}")),
                    };
                    Argument { imported: format!("[In, Out] {item}[] {name}, UIntPtr {name}Count"), ..array }
                }
                _ if is_string(ty) => plain("byte[]", "string", format!("Native.Utf8({name})")),
                (Some(of), _) => {
                    let of = value_type(of);
                    let argument = plain(&format!("ref {of}"), &format!("out {of}"), format!("ref {name}"));
                    Argument { written: Some((of, name.clone())), ..argument }
                }
                (None, _) => match self.enum_after(&format!("`{c_name}` is a"), &function.documentation) {
                    Some(enumeration) => plain(&enumeration, &enumeration, name.clone()),
                    // Ids come as `int` from functions and as `uint` from structs, and a `long` takes both.
                    None if value_type(ty) == "uint" => plain("uint", "long", format!("checked((uint){name})")),
                    None => plain(&value_type(ty), &value_type(ty), name.clone()),
                },
            });
        }
        let last = function.args.last().and_then(|last| DEFAULTS.iter().find(|it| last.name.as_deref() == Some(it.0)));
        if let Some(((_, value), argument)) = last.zip(all.last_mut()) {
            argument.declared += &format!(" = {value}");
        }
        all
    }

    /// The type that a wrapper gives, and how it gets that from `call`. The documentation says what an `int` means.
    fn result(&self, function: &Function, call: &str) -> (String, String) {
        let (ty, text) = (&function.ret, sentences(&function.documentation).to_lowercase());
        if let Some(class) = self.handle_of(ty).map(type_name) {
            return (class.clone(), format!("new {class}({call})"));
        }
        let enumeration = ["The", "the"].iter().find_map(|the| self.enum_after(the, &function.documentation));
        match (value_type(ty).as_str(), enumeration) {
            ("Text", _) if matches!(ty, Type::Ptr { is_const: true, .. }) => {
                ("string".into(), format!("Native.Read({call})"))
            }
            ("Text", _) => ("string".into(), format!("Native.Take({call})")),
            ("int", Some(enumeration)) => (enumeration.clone(), format!("({enumeration})Native.Check({call})")),
            ("int", _) if text.contains("gives 1 ") => ("bool".into(), format!("Native.Check({call}) > 0")),
            ("int", _) => {
                (if text.contains("gives 0.") { "void" } else { "int" }.into(), format!("Native.Check({call})"))
            }
            (other, _) => (other.into(), call.into()),
        }
    }

    fn member(&self, handle: &str, function: &Function) -> String {
        let (c_name, mut arguments) = (function.path.name(), self.arguments(function));
        let verb = c_name.strip_prefix(&(handle.to_snake_case() + "_")).unwrap_or(c_name.trim_start_matches("loco_"));
        let name = renamed(c_name).unwrap_or(verb.to_upper_camel_case());
        let this = function.args.first().map(|first| &first.ty).filter(|ty| self.handle_of(ty) == Some(handle));
        if this.is_some() {
            arguments[0].passed = "this".into();
        }
        let mut call = format!("Native.{c_name}({})", joined(&arguments, |argument| &argument.passed));
        if call.contains("pins.Add") {
            call = format!("Pins.During(pins => {call})");
        }
        let (result, body) = match arguments.pop_if(|last| last.listed.is_some()).and_then(|list| list.listed) {
            Some(item) => (format!("{item}[]"), format!("Native.List<{item}>(list => {call})")),
            None => self.result(function, &call),
        };
        let arguments = &arguments[usize::from(this.is_some())..];
        let declared = joined(arguments, |argument| &argument.declared);
        let written: Vec<_> = arguments.iter().filter_map(|argument| argument.written.as_ref()).collect();
        let is_getter = matches!(this, Some(Type::Ptr { is_const: true, .. }))
            && pointee(&function.ret).is_none()
            && !result.ends_with("[]");
        let public = if this.is_some() { "public" } else { "public static" };
        let code = match written[..] {
            [] if verb == "new" => format!("public {}({declared})\n    : this({call}) {{ }}", type_name(handle)),
            [] if is_getter && arguments.is_empty() => format!("public {result} {name} => {body};"),
            [] => format!("{public} {result} {name}({declared}) =>\n    {body};"),
            [(ty, value)] if result == "void" => {
                let declared = joined(&arguments[..arguments.len() - 1], |argument| &argument.declared);
                let lines = [format!("var {value} = default({ty});"), body + ";", format!("return {value};")];
                block(&format!("{public} {ty} {name}({declared})"), &lines, "\n")
            }
            _ => {
                let last = if result == "void" { body + ";" } else { format!("return {body};") };
                let lines = written.iter().map(|(ty, value)| format!("{value} = default({ty});")).chain([last]);
                block(&format!("{public} {result} {name}({declared})"), &Vec::from_iter(lines), "\n")
            }
        };
        documented(&function.documentation, &code)
    }
}

fn joined(arguments: &[Argument], part: impl Fn(&Argument) -> &str) -> String {
    arguments.iter().map(part).collect::<Vec<_>>().join(", ")
}
