//! The flags that say what is done to a recording before a method sees it.

use causeway_engine::prepare::{Period, Step};

const HEADING: &str = "Preparation, which is done in this order";

#[derive(Clone, clap::Args)]
pub struct PreparationFlags {
    /// Replace an angle or a compass word, and its speed, by two components
    #[arg(long, help_heading = HEADING, value_name = "ANGLE[,SPEED]", value_parser = components)]
    components: Vec<Step>,
    /// Replace variables by their sum
    #[arg(long, help_heading = HEADING, value_name = "A,B", value_parser = sum)]
    sum: Vec<Step>,
    /// Replace two variables by their ratio
    #[arg(long, help_heading = HEADING, value_name = "A,B", value_parser = ratio)]
    ratio: Vec<Step>,
    /// Keep only the rows with these labels
    #[arg(long, help_heading = HEADING, value_name = "A,B", value_delimiter = ',')]
    labels: Vec<String>,
    /// Average over each hour, day, week, month or year, or over a length of time
    #[arg(long, help_heading = HEADING, value_name = "PERIOD")]
    average: Option<Period>,
    /// Take away the mean course of each day, week or year, or of a length of time
    #[arg(long, help_heading = HEADING, value_name = "CYCLE,…", value_delimiter = ',')]
    anomalies: Vec<Period>,
    /// Replace variables by their change from row to row [default: all of them]
    #[arg(long, help_heading = HEADING, value_name = "A,B", value_delimiter = ',', num_args = 0..=1, require_equals = true)]
    differences: Option<Vec<String>>,
    /// Keep only the rows of these months, from 1 to 12
    #[arg(long, help_heading = HEADING, value_name = "6,7,8", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=12))]
    months: Vec<u32>,
}

impl PreparationFlags {
    pub fn steps(self) -> Vec<Step> {
        let mut steps = [self.components, self.sum, self.ratio].concat();
        steps.extend((!self.labels.is_empty()).then(|| Step::labels(self.labels)));
        steps.extend(self.average.map(Step::average));
        steps.extend(self.anomalies.into_iter().map(|cycle| Step::anomalies(cycle, &[])));
        steps.extend(self.differences.as_deref().map(Step::differences));
        steps.extend((!self.months.is_empty()).then(|| Step::months(self.months)));
        steps
    }
}

/// A step is made before the names are known, so a comma within one is written `\,`.
fn names(text: &str) -> Vec<String> {
    text.replace("\\,", "\0").split(',').map(|name| name.trim().replace('\0', ",")).collect()
}

fn components(text: &str) -> Result<Step, &'static str> {
    match &names(text)[..] {
        [angle] => Ok(Step::components(angle, None)),
        [angle, speed] => Ok(Step::components(angle, Some(speed))),
        _ => Err(r"name an angle, and perhaps its speed; write a comma within a name as \,"),
    }
}

fn sum(text: &str) -> Result<Step, &'static str> {
    Some(names(text))
        .filter(|names| names.len() > 1)
        .map(Step::sum)
        .ok_or("name two or more variables")
}

fn ratio(text: &str) -> Result<Step, &'static str> {
    let [numerator, denominator] = &names(text)[..] else {
        return Err(r"name two variables; write a comma within a name as \,");
    };
    Ok(Step::ratio(numerator, denominator))
}
