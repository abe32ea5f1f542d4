package powershell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// end is what peek returns at the end of the text.
const end = 0

// peek returns the next character. PowerShell takes typographic quotes and dashes for
// the plain ones, so they are returned as those.
func (p *parser) peek() rune { return p.peekAt(0) }

// peekSecond returns the character after the next.
func (p *parser) peekSecond() rune {
	_, size := utf8.DecodeRuneInString(p.src[p.pos:])
	return p.peekAt(size)
}

func (p *parser) peekAt(offset int) rune {
	if p.pos+offset >= len(p.src) {
		return end
	}
	switch r, _ := utf8.DecodeRuneInString(p.src[p.pos+offset:]); r {
	case '‘', '’', '‚', '‛':
		return '\''
	case '“', '”', '„':
		return '"'
	case '–', '—', '―':
		return '-'
	default:
		return r
	}
}

// next passes one character, and returns it as it was written.
func (p *parser) next() string {
	_, size := utf8.DecodeRuneInString(p.src[p.pos:])
	p.pos += size
	return p.src[p.pos-size : p.pos]
}

// while passes the characters that are wanted, and returns them.
func (p *parser) while(wanted func(rune) bool) string {
	start := p.pos
	for r := p.peek(); r != end && wanted(r); r = p.peek() {
		p.next()
	}
	return p.src[start:p.pos]
}

func (p *parser) at(text string) bool { return strings.HasPrefix(p.src[p.pos:], text) }

// take passes text if it is next.
func (p *parser) take(text string) bool {
	if !p.at(text) {
		return false
	}
	p.pos += len(text)
	return true
}

// takeAfterSpace passes blanks and then text, or else nothing.
func (p *parser) takeAfterSpace(text string) bool {
	start := p.pos
	p.skipSpace()
	if p.take(text) {
		return true
	}
	p.backTo(start)
	return false
}

// expect passes text, which may be on a later line.
func (p *parser) expect(text string) {
	p.skipLines()
	if !p.take(text) {
		p.fail("expected " + text)
	}
}

// backTo undoes a look ahead, unless that met an error.
func (p *parser) backTo(pos int) {
	if p.err == nil {
		p.pos = pos
	}
}

// skipSpace passes blanks, comments and escaped line ends.
func (p *parser) skipSpace() {
	for {
		switch r := p.peek(); {
		case isBlank(r):
			p.next()
		case r == '`' && (isBlank(p.peekSecond()) || isNewline(p.peekSecond())):
			p.next()
			if !p.take("\r\n") {
				p.next()
			}
		case r == '#':
			p.while(func(r rune) bool { return !isNewline(r) })
		default:
			return
		}
	}
}

// skipLines is skipSpace for places where the statement may go on in the next line.
func (p *parser) skipLines() {
	for p.skipSpace(); isNewline(p.peek()); p.skipSpace() {
		p.next()
	}
}

// skipSeparators passes what may stand between two statements.
func (p *parser) skipSeparators() {
	for p.skipLines(); p.take(";"); {
		p.skipLines()
	}
}

func isNewline(r rune) bool { return r == '\n' || r == '\r' }
func isBlank(r rune) bool   { return unicode.IsSpace(r) && !isNewline(r) }
func isDigit(r rune) bool   { return '0' <= r && r <= '9' }
func isName(r rune) bool    { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isOneOf(r rune, set string) bool { return strings.ContainsRune(set, r) }

// endsWord reports whether r ends a word that isn't in quotes.
func endsWord(r rune) bool { return r == end || unicode.IsSpace(r) || isOneOf(r, "&(),;{|}") }

// endsCommand reports whether r ends a stage of a pipeline.
func endsCommand(r rune) bool { return r == end || isOneOf(r, "\r\n;|&)}") }
