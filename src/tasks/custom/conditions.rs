//! Conditions on a described problem's inputs. A guess is added to the limits, which then aim at it.

use super::case::{CustomCase, Patience};
use super::problem::CustomProblem;
use super::reading::read;
use crate::describe::Description;
use crate::task::{CaseSource, Conditions, Term, scrambled};

/// How much larger than the smallest input a drawn one may be.
const ROOMS: [usize; 8] = [2, 4, 6, 8, 12, 16, 32, 120];

impl CustomProblem {
    fn narrowed(&self, condition: &str) -> Option<Description> {
        let definition = self.definition();
        let limits = definition.conditions.as_deref().unwrap_or_default().trim_end();
        let limits = format!("{limits}\n{condition}");
        match &definition.reads {
            Some(reads) => Description::parse(reads, &limits).ok(),
            None => Description::of_function(definition.signature.as_ref()?, &limits).ok(),
        }
    }
}

impl Conditions<CustomCase> for CustomProblem {
    fn terms(&self) -> Vec<Term> {
        let texts = self.description().map(|description| description.measures().texts());
        texts.into_iter().flatten().map(|(text, kind)| Term { text, kind }).collect()
    }

    fn values(&self, case: &CustomCase) -> Option<Vec<Option<i128>>> {
        self.description()?.measures().values(case.described()?, |_| true)
    }

    fn some_values(&self, case: &CustomCase, places: &[usize]) -> Option<Vec<Option<i128>>> {
        self.description()?.measures().values(case.described()?, |place| places.contains(&place))
    }

    fn source(&self, condition: Option<&str>, seed: u64) -> Option<CaseSource<'_, CustomCase>> {
        let aimed = match condition {
            Some(condition) => self.narrowed(condition)?,
            None => self.description()?.clone(),
        };
        // Listing the small inputs anew for each guess would take most of the time.
        let small = self.small_inputs().filter(|_| condition.is_none());
        Some(Box::new(move |index| {
            let room = ROOMS[(scrambled(index) >> 61) as usize];
            let size = aimed.quick_size(room);
            let input =
                match small.and_then(|small| small.get(index / 4)).filter(|_| index % 4 == 0) {
                    Some(input) => input.clone(),
                    None if index % 2 == 1 => aimed.random(seed, index, size),
                    None => aimed.cheap_random(seed, index, size),
                };
            let text = aimed.text(&aimed.one_test(input, index as usize)?);
            let case = read(self.definition(), self.description(), text.as_bytes()).ok()?;
            Some(case.with(Patience::Little))
        }))
    }

    fn neighbours(&self, case: &CustomCase) -> Vec<CustomCase> {
        let Some((description, input)) = self.description().zip(case.described()) else {
            return Vec::new();
        };
        let case = |input| description.case(input).with(Patience::Little);
        description.neighbours(input).into_iter().map(case).collect()
    }

    fn allows(&self, case: &CustomCase) -> bool {
        self.is_legal_by_validator(case)
    }
}
