//! Reads a solution's arguments and prints its results, as JSON. It is built with the solution.

#[path = "gridfuzz_nodes/mod.rs"]
pub mod nodes;

use std::io::Read;

/// It tells a result from whatever the solution printed.
const RESULT_MARK: &str = "\n\x01=";
const ESCAPES: [(char, char); 5] =
    [('"', '"'), ('\\', '\\'), ('\n', 'n'), ('\r', 'r'), ('\t', 't')];

/// What is left of the input, which gridfuzz has checked.
pub struct JsonInput<'a>(&'a str);

/// A type that a solution may take or return.
pub trait JsonValue {
    fn read(input: &mut JsonInput) -> Self;
    fn write(&self) -> String;
}

/// `call` reads the arguments of the call with that label, makes it, and adds what the judge looks
/// at. The empty label calls a plain function, or drops an object.
pub fn call_all(is_class: bool, mut call: impl FnMut(&str, &mut JsonInput, &mut Vec<String>)) {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).expect("text");
    let mut input = JsonInput(&text);
    while input.peek().is_some() {
        let mut shown = Vec::new();
        if is_class {
            let labels: Vec<String> = input.read();
            input.skip_bracket();
            for label in labels {
                input.skip_bracket();
                call(&label, &mut input, &mut shown);
                input.skip_bracket();
            }
            input.skip_bracket();
        }
        call("", &mut input, &mut shown);
        println!("{RESULT_MARK}{}", shown.join(","));
    }
}

impl JsonInput<'_> {
    pub fn read<T: JsonValue>(&mut self) -> T {
        self.peek();
        T::read(self)
    }

    fn peek(&mut self) -> Option<char> {
        self.0 = self.0.trim_start_matches([' ', '\n', ',']);
        self.0.chars().next()
    }

    fn word(&mut self) -> &str {
        let (word, rest) = self.0.split_at(self.0.find([',', ']', '\n']).unwrap_or(0));
        self.0 = rest;
        word
    }

    fn skip_bracket(&mut self) {
        self.peek();
        self.take();
    }

    fn take(&mut self) -> char {
        let letter = self.0.chars().next().expect("a whole value");
        self.0 = &self.0[letter.len_utf8()..];
        letter
    }
}

macro_rules! plain_values {
    ($($kind:ty),+) => {$(
        impl JsonValue for $kind {
            fn read(input: &mut JsonInput) -> Self {
                input.word().parse().expect("a value of this type")
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

plain_values!(i32, i64, bool);

impl JsonValue for f64 {
    fn read(input: &mut JsonInput) -> Self {
        input.word().parse().expect("a number")
    }

    fn write(&self) -> String {
        format!("{self:?}").replace("inf", "Infinity")
    }
}

/// A place in a tree's level order.
impl JsonValue for Option<i32> {
    fn read(input: &mut JsonInput) -> Self {
        input.word().parse().ok()
    }

    fn write(&self) -> String {
        self.map_or_else(|| "null".to_owned(), |value| value.to_string())
    }
}

impl JsonValue for String {
    fn read(input: &mut JsonInput) -> Self {
        let mut text = String::new();
        input.take();
        loop {
            match input.take() {
                '"' => return text,
                '\\' => {
                    let escape = input.take();
                    text.extend(ESCAPES.iter().find(|it| it.1 == escape).map(|it| it.0));
                }
                letter => text.push(letter),
            }
        }
    }

    fn write(&self) -> String {
        let mut text = String::from('"');
        for letter in self.chars() {
            match ESCAPES.iter().find(|it| it.0 == letter) {
                Some(&(_, escape)) => text.extend(['\\', escape]),
                None if letter < ' ' => text += &format!("\\u{:04x}", u32::from(letter)),
                None => text.push(letter),
            }
        }
        text + "\""
    }
}

impl JsonValue for char {
    fn read(input: &mut JsonInput) -> Self {
        String::read(input).chars().next().expect("one character")
    }

    fn write(&self) -> String {
        self.to_string().write()
    }
}

impl<T: JsonValue> JsonValue for Vec<T> {
    fn read(input: &mut JsonInput) -> Self {
        let mut items = Vec::new();
        input.take();
        while input.peek() != Some(']') {
            items.push(input.read());
        }
        input.take();
        items
    }

    fn write(&self) -> String {
        format!("[{}]", self.iter().map(T::write).collect::<Vec<_>>().join(","))
    }
}
