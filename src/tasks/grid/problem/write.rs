//! Writes a case as judge input.

use super::{Case, Layout, Problem, Test};

impl Problem {
    /// Appends to `input`, so that a batch of cases can share one buffer.
    pub fn write(&self, case: &Case, input: &mut String) {
        if self.file.function.is_some() {
            return case.tests.iter().for_each(|test| self.write_arguments(test, input));
        }
        if self.file.max_tests.is_some() {
            push_number(input, case.tests.len() as u32, '\n');
        }
        for test in &case.tests {
            self.write_test(test, input);
        }
    }

    fn write_test(&self, test: &Test, input: &mut String) {
        let after_size = if self.layout() == Layout::Grid { '\n' } else { ' ' };
        if !self.file.square {
            push_number(input, self.size_number(test.rows), ' ');
        }
        push_number(input, self.size_number(test.cols), after_size);
        match self.layout() {
            Layout::Grid => return self.write_grid(test, input),
            Layout::List => push_number(input, test.marks.len() as u32, '\n'),
            Layout::Cell | Layout::Horse => {}
        }
        for mark in &test.marks {
            push_number(input, mark.row + self.origin(), ' ');
            push_number(input, mark.col + self.origin(), '\n');
        }
    }

    fn write_grid(&self, test: &Test, input: &mut String) {
        let (free, blocked) = self.file.symbols();
        let width = test.cols as usize + 1;
        let mut line = vec![free as u8; width];
        line[width - 1] = b'\n';
        let mut grid = line.repeat(test.rows as usize);
        for mark in &test.marks {
            grid[mark.row as usize * width + mark.col as usize] = blocked as u8;
        }
        input.push_str(&crate::support::text::decode(&grid));
    }
}

fn push_number(input: &mut String, number: u32, then: char) {
    input.push_str(itoa::Buffer::new().format(number));
    input.push(then);
}
