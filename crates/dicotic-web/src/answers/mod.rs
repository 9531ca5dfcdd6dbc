//! The answers that a worker gives.

mod calculator;
mod hackenbush;
mod play;

pub(crate) use calculator::Notebook;
use dicotic_base::Result;
use dicotic_tool::{Answer, Job};

use crate::question::Question;

pub(crate) fn answer(question: &Question, notebook: &mut Notebook, job: &mut Job) -> Result<Answer> {
    match question {
        Question::Eval(asked) => notebook.eval(asked, job).map(|(answer, _)| answer),
        Question::Show(asked) => notebook.show(asked, job),
        Question::Explain(asked) => notebook.explain(asked, &job.budget),
        Question::Thermograph(asked) => notebook.thermograph(asked, &job.budget),
        Question::Hackenbush(sketch) => hackenbush::examine(sketch, job),
        Question::Layout(file) => hackenbush::lay_out(&file.input, job),
        Question::Play(game) => play::replay(game, &job.budget),
    }
}
