package display

import "errors"

// A Complaint is an error, for standard error.
type Complaint struct{ Err error }

// Render writes a paragraph for each error that was joined into this one. Splitting the text
// at its line breaks would let a file's name, which may hold one, pass for a message of ours.
func (c Complaint) Render(p *Page) {
	joined, ok := c.Err.(interface{ Unwrap() []error })
	if !ok || errors.Join(joined.Unwrap()...).Error() != c.Err.Error() { // fmt.Errorf can wrap several too
		p.paragraph(red.text("cymbal-hook: "), plain.text(c.Err.Error()))
		return
	}
	for _, err := range joined.Unwrap() {
		Complaint{err}.Render(p)
	}
}
