package display

import (
	"errors"
	"strings"
)

// A Complaint is an error or a warning, for standard error.
type Complaint struct{ Err error }

// Render writes a paragraph for each error that was joined into this one.
func (c Complaint) Render(p *Page) {
	for _, message := range messages(c.Err) {
		p.paragraph(red.text("cymbal-hook: "), plain.text(message))
	}
}

// messages takes joined errors apart. Splitting the text at its line breaks would
// let a file's name, which may hold one, pass for a message of ours.
func messages(err error) (all []string) {
	text := err.Error()
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		if parts := joined.Unwrap(); len(parts) > 0 && errors.Join(parts...).Error() == text {
			for _, part := range parts {
				all = append(all, messages(part)...)
			}
			return all
		}
	}
	if cause := errors.Unwrap(err); cause != nil {
		if context, ok := strings.CutSuffix(text, cause.Error()); ok {
			for _, message := range messages(cause) {
				all = append(all, context+message)
			}
			return all
		}
	}
	return []string{text}
}
