//! The speed-ups as an SVG dot plot, with a panel and a logarithmic axis for each peer.

use std::fmt::{Result, Write};

use crate::documents::Size;
use crate::figure::{Figure, Target};

const WIDTH: f64 = 820.0;
/// Where the axes start and end.
const LEFT: f64 = 270.0;
const RIGHT: f64 = WIDTH - 30.0;
const LINE: f64 = 19.0;
/// The room that a tick's label needs.
const LABEL: f64 = 42.0;
/// By size. They differ in lightness too, for those who cannot tell the hues apart.
const COLOURS: [&str; 3] = ["#e69f00", "#2a8fd0", "#1b2a49"];
const TICKS: [f64; 16] =
    [0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1e3, 2e3, 5e3, 1e4];

pub fn draw(rows: &[&[&Figure]]) -> anyhow::Result<String> {
    let mut plot = Plot { svg: String::new(), y: 26.0 };
    plot.legend()?;
    for panel in rows.chunk_by(|a, b| a[0].row.peer == b[0].row.peer) {
        plot.panel(panel)?;
    }
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {}' width='{WIDTH}' \
         font-family='sans-serif' font-size='12' fill='#222'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
        plot.y + LINE,
        plot.svg
    ))
}

struct Plot {
    svg: String,
    /// The middle of the line that is being drawn.
    y: f64,
}

impl Plot {
    fn legend(&mut self) -> Result {
        let mut x = LEFT;
        for size in Size::ALL {
            self.dot(x, size)?;
            self.text(x + 10.0, "", size.name())?;
            x += 80.0;
        }
        self.bar(x)?;
        self.text(x + 10.0, "", "target")
    }

    fn panel(&mut self, rows: &[&[&Figure]]) -> Result {
        let ratios = || rows.iter().flat_map(|row| row.iter().flat_map(|f| [f.ratio(), target(f)]));
        let (low, high) = (ratios().fold(1.0, f64::min), ratios().fold(1.5, f64::max));
        let low = TICKS.into_iter().rfind(|&tick| tick <= low).unwrap_or(low);
        let high = TICKS.into_iter().find(|&tick| tick >= high).unwrap_or(high);
        let x = |ratio: f64| LEFT + (RIGHT - LEFT) * (ratio / low).log(high / low);

        self.y += 1.8 * LINE;
        self.text(
            12.0,
            "font-weight='bold'",
            &format!("Times as fast as {}", rows[0][0].row.peer),
        )?;
        self.y += LINE;
        let (top, bottom) = (self.y + LINE / 2.0, self.y + LINE * (rows.len() as f64 + 0.5));
        let mut ticks: Vec<_> = TICKS.into_iter().filter(|t| (low..=high).contains(t)).collect();
        ticks.dedup_by(|tick, kept| x(*tick) - x(*kept) < LABEL);
        for tick in ticks {
            self.text(x(tick), "text-anchor='middle' fill='#666'", &format!("{tick}x"))?;
            writeln!(self.svg, "<path d='M{:.1} {top:.1}V{bottom:.1}' stroke='#ccc'/>", x(tick))?;
        }
        for row in rows {
            self.y += LINE;
            self.text(LEFT - 12.0, "text-anchor='end'", &row[0].row.work)?;
            writeln!(self.svg, "<path d='M{LEFT} {:.1}H{RIGHT}' stroke='#eee'/>", self.y)?;
            row.iter().try_for_each(|figure| self.bar(x(target(figure))))?;
            for figure in *row {
                self.dot(x(figure.ratio()), figure.size.unwrap_or(Size::Small))?;
            }
        }
        Ok(())
    }

    fn text(&mut self, x: f64, style: &str, text: &str) -> Result {
        let (y, text) = (self.y + 4.0, text.replace('`', ""));
        writeln!(self.svg, "<text x='{x:.1}' y='{y:.1}' {style}>{text}</text>")
    }

    /// Each size is smaller than the last, so that none hides another.
    fn dot(&mut self, x: f64, size: Size) -> Result {
        let (y, r, fill) = (self.y, [6.0, 4.5, 3.0][size as usize], COLOURS[size as usize]);
        writeln!(self.svg, "<circle cx='{x:.1}' cy='{y:.1}' r='{r}' fill='{fill}'/>")
    }

    fn bar(&mut self, x: f64) -> Result {
        let top = self.y - 7.0;
        writeln!(self.svg, "<path d='M{x:.1} {top:.1}v14' stroke='#c0392b' stroke-width='2'/>")
    }
}

fn target(figure: &Figure) -> f64 {
    match figure.row.target {
        Target::Speed { must, .. } => must,
        Target::Cost { .. } => 1.0,
    }
}
