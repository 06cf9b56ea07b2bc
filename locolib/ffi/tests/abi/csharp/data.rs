//! Constants, enums and structs.

use cbindgen::ir::{Constant, Enum, ItemContainer, Literal, Struct};
use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::{Interface, block, documented, file, is_count, is_string, pointee, renamed, type_name, value_type};

impl Interface<'_> {
    pub fn data(&self) -> String {
        let constants: Vec<_> = self.bindings.constants.iter().filter_map(constant).collect();
        let types = self.bindings.items.iter().filter_map(|item| match item {
            ItemContainer::Enum(item) => Some(enumeration(item)),
            ItemContainer::Struct(item) => Some(self.structure(item)),
            _ => None,
        });
        file(&Vec::from_iter([block("public static class Constants", &constants, "\n")].into_iter().chain(types)))
    }

    /// A pointer and the count after it become a method that copies the array.
    fn structure(&self, item: &Struct) -> String {
        let (mut members, mut fields) = (Vec::new(), item.fields.iter().peekable());
        while let Some(field) = fields.next() {
            let name = renamed(&format!("{}.{}", item.export_name, field.name));
            let (name, private) = (name.unwrap_or(field.name.to_upper_camel_case()), field.name.to_lower_camel_case());
            let public = |code: String| documented(&field.documentation, &format!("public {code};"));
            members.push(match pointee(&field.ty).filter(|_| !is_string(&field.ty)).map(value_type) {
                Some(of) if fields.next_if(|next| is_count(&next.ty)).is_some() => {
                    format!("Slice {private};\n") + &public(format!("{of}[] {name}() => {private}.Copy<{of}>()"))
                }
                Some(_) => format!("IntPtr {private};"),
                None => {
                    let ty = self.enum_after("A", &field.documentation).unwrap_or_else(|| value_type(&field.ty));
                    public(format!("{ty} {name}"))
                }
            });
        }
        let name = type_name(&item.export_name) + if self.is_handle(&item.export_name) { "Data" } else { "" };
        let head = format!("[StructLayout(LayoutKind.Sequential)]\npublic partial struct {name}");
        documented(&item.documentation, &block(&head, &members, "\n"))
    }
}

fn constant(item: &Constant) -> Option<String> {
    let Literal::Expr(value) = &item.value else { return None };
    let name = item.export_name.trim_start_matches("LOCO_").to_upper_camel_case();
    Some(documented(&item.documentation, &format!("public const {} {name} = {value};", value_type(&item.ty))))
}

fn enumeration(item: &Enum) -> String {
    assert!(item.variants.iter().all(|it| it.discriminant.is_none()), "{} must count from 0", item.export_name);
    // cbindgen has put the enum's name before each.
    let name = |variant: &str| variant.to_upper_camel_case().replacen(&item.export_name, "", 1) + ",";
    let members: Vec<_> = item.variants.iter().map(|it| documented(&it.documentation, &name(&it.name))).collect();
    documented(&item.documentation, &block(&format!("public enum {}", type_name(&item.export_name)), &members, "\n"))
}
