//! Notes and messages are kept as worded in each language, so that a later release need not know
//! each of them.

use serde::{Deserialize, Serialize};

use super::convert::{Stored, convert};
use super::error::StoreError;
use crate::task::{Message, Note};
use crate::wording::Lang;

/// A subject's notes.
#[derive(Serialize, Deserialize)]
pub struct StoredNotes {
    notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes_zh: Vec<String>,
}

convert!(StoredNotes: Vec<Note>, |notes| {
    let worded = |lang: Lang| notes.iter().map(|note| lang.word(note)).collect();
    StoredNotes { notes: worded(Lang::En), notes_zh: worded(Lang::Zh) }
}, |it, _| {
    let chinese = if it.notes_zh.len() == it.notes.len() { it.notes_zh } else { it.notes.clone() };
    it.notes.into_iter().zip(chinese).map(|(en, zh)| Note::Worded { en, zh }).collect()
});

/// A failure's message. The Chinese is left out where it is the same, as a compiler's words are.
#[derive(Serialize, Deserialize)]
pub struct StoredMessage {
    message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    message_zh: Option<String>,
}

convert!(StoredMessage: Option<Message>, |it| StoredMessage::new(it.as_ref()), |it, _| it.worded());
convert!(StoredMessage: Message,
    |it| StoredMessage::new(Some(it)),
    |it, _| it.worded().ok_or(StoreError::PartsDoNotFit)?);

impl StoredNotes {
    pub fn keep_only(&mut self, lang: Lang) {
        keep_only(lang, &mut self.notes, Some(std::mem::take(&mut self.notes_zh)));
    }
}

impl StoredMessage {
    fn new(message: Option<&Message>) -> StoredMessage {
        let [message, chinese] = [Lang::En, Lang::Zh].map(|lang| message.map(|it| lang.word(it)));
        StoredMessage { message_zh: chinese.filter(|it| Some(it) != message.as_ref()), message }
    }

    pub fn is_empty(&self) -> bool {
        self.message.is_none()
    }

    fn worded(self) -> Option<Message> {
        let en = self.message?;
        Some(Message::Worded { zh: self.message_zh.unwrap_or_else(|| en.clone()), en })
    }

    pub fn keep_only(&mut self, lang: Lang) {
        keep_only(lang, &mut self.message, self.message_zh.take().map(Some));
    }
}

/// Puts the text in that language where the English is.
pub fn keep_only<V>(lang: Lang, english: &mut V, chinese: Option<V>) {
    if let (Lang::Zh, Some(chinese)) = (lang, chinese) {
        *english = chinese;
    }
}
