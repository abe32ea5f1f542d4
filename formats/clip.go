package formats

import "io"

// A clipper reads JSON, and drops what a string has beyond about maxValue bytes. A decoder
// holds each string whole, so 16 MiB of a tool's output would take it 50 MB.
type clipper struct {
	in                          io.Reader
	length                      int // of the string so far
	inString, escaped, dropping bool
}

func (c *clipper) Read(p []byte) (kept int, err error) {
	for kept == 0 && err == nil {
		var n int
		n, err = c.in.Read(p)
		for _, b := range p[:n] {
			startsEscape := b == '\\' && !c.escaped
			c.length++
			if b == '"' && !c.escaped {
				c.inString, c.length, c.dropping = !c.inString, 0, false
			} else if c.inString && c.length > maxValue { // The cut mustn't fall inside an escape.
				c.dropping = c.dropping || startsEscape || c.length > maxValue+len(`\u0000`)
			}
			c.escaped = startsEscape
			if !c.dropping {
				p[kept] = b
				kept++
			}
		}
	}
	return kept, err
}
