package display

import "strings"

// A table is rows of cells that are lined up in columns.
type table struct {
	align string // a character for each column: < for left, > for right
	rows  [][]span
}

// add adds a row whose cells are all in one style.
func (t *table) add(s style, cells ...string) {
	var row []span
	for _, cell := range cells {
		row = append(row, s.text(cell))
	}
	t.rows = append(t.rows, row)
}

func (t table) widths() []int {
	widths := make([]int, len(t.align))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columns(cell.text))
		}
	}
	return widths
}

// gutter is the space between columns.
const gutter = 2

// columns returns how wide the table is.
func (t table) columns() int {
	n := -gutter
	for _, width := range t.widths() {
		n += gutter + width
	}
	return n
}

// table writes a table after a margin.
func (p *Page) table(margin string, t table) {
	widths := t.widths()
	for _, row := range t.rows {
		// Spaces are owed until a cell follows them, so that no line ends in any.
		line, owed := []span{plain.text(margin)}, 0
		for i, cell := range row {
			spare := widths[i] - columns(cell.text)
			if t.align[i] == '>' {
				owed, spare = owed+spare, 0
			}
			if cell.text != "" {
				line, owed = append(line, plain.text(strings.Repeat(" ", owed)), cell), 0
			}
			owed += spare + gutter
		}
		p.line(line...)
	}
}

// pad adds spaces to text until it is n columns wide.
func pad(text string, n int) string { return text + strings.Repeat(" ", max(0, n-columns(text))) }
