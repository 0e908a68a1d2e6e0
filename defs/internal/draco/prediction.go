package draco

// How a value is predicted from those before it, so that only a correction is stored.
const (
	noPrediction       = 0xfe
	fromPrevious       = 0
	parallelogram      = 1
	manyParallelograms = 4
	textureCoordinates = 5
	geometricNormal    = 6
)

// How a correction is applied.
const (
	wrapped    = 1
	octahedral = 3
)

const maxParallelograms = 4

type element [maxWidth]int32

// A predictor turns corrections into values, in place.
type predictor struct {
	values  []int32
	width   int
	method  byte
	order   *traversal
	creases [maxParallelograms]bitCoder // by how many parallelograms there are to choose from
}

// predictedValues returns count elements, which mean nothing unless the attribute is wanted.
func (d *decoder) predictedValues(a *attribute, count int, order *traversal) []int32 {
	p := predictor{width: a.width, method: d.byte(), order: order}
	if a.storage == normals {
		p.width = 2
	}
	if p.method != noPrediction {
		transform := d.byte()
		d.require(transform == wrapped || transform == octahedral && !a.wanted)
	}
	if compressed := d.byte() != 0; compressed {
		p.values = d.symbols(count, p.width)
	} else {
		p.values = d.plainValues(count*p.width, int(d.byte()))
	}
	for i, v := range p.values {
		p.values[i] = int32(uint32(v)>>1) ^ -(v & 1)
	}
	if p.method == noPrediction {
		return p.values
	}
	d.readChoices(&p, a.wanted)
	least, most := d.integer(4), d.integer(4)
	if p.method == geometricNormal {
		d.bitCoder()
	}
	if a.wanted && d.require(least <= most) {
		p.correct(least, most)
	}
	return p.values
}

// readChoices reads what the packer chose for each value.
func (d *decoder) readChoices(p *predictor, wanted bool) {
	switch p.method {
	case fromPrevious:
	case parallelogram:
		d.require(p.order != nil)
	case manyParallelograms:
		d.require(p.order != nil)
		for i := range p.creases {
			if d.varint() > 0 {
				p.creases[i] = d.bitCoder()
			}
		}
	case textureCoordinates:
		d.require(!wanted)
		d.integer(4)
		d.bitCoder()
	default:
		d.require(p.method == geometricNormal && !wanted)
	}
}

// correct adds each correction to its prediction, and wraps the sum into a range.
func (p *predictor) correct(least, most int32) {
	var previous element
	for i := range len(p.values) / p.width {
		guess := p.predict(i, previous)
		for k := range p.width {
			v := min(max(guess[k], least), most) + p.values[i*p.width+k]
			if v > most {
				v -= 1 + most - least
			} else if v < least {
				v += 1 + most - least
			}
			p.values[i*p.width+k], previous[k] = v, v
		}
	}
}

func (p *predictor) predict(i int, previous element) element {
	switch p.method {
	case parallelogram:
		if guess, ok := p.across(p.order.corners[i], i); ok {
			return guess
		}
	case manyParallelograms:
		if guess, ok := p.mean(i); ok {
			return guess
		}
	}
	return previous
}

// across completes the parallelogram of the triangle that a corner faces, if that is among the first known elements.
func (p *predictor) across(c corner, known int) (guess element, ok bool) {
	if c = p.order.opposite[c]; c == none {
		return guess, false
	}
	far, left, right := p.order.place(c), p.order.place(c.next()), p.order.place(c.previous())
	if max(far, left, right) >= known {
		return guess, false
	}
	for k := range p.width {
		guess[k] = p.values[left*p.width+k] + p.values[right*p.width+k] - p.values[far*p.width+k]
	}
	return guess, true
}

// mean averages the parallelograms round a vertex, but for those across a crease.
func (p *predictor) mean(i int) (sum element, ok bool) {
	guesses := make([]element, 0, maxParallelograms)
	start, step, turned := p.order.corners[i], corner.next, false
	for c := start; c != none && len(guesses) < maxParallelograms; {
		if guess, ok := p.across(c, i); ok {
			guesses = append(guesses, guess)
		}
		if c = p.order.swing(c, step); c == start {
			break
		} else if c == none && !turned {
			step, turned = corner.previous, true
			c = p.order.swing(start, step)
		}
	}
	var used int32
	for _, guess := range guesses {
		if !p.creases[len(guesses)-1].next() {
			for k := range sum {
				sum[k] += guess[k]
			}
			used++
		}
	}
	for k := range sum {
		sum[k] /= max(used, 1)
	}
	return sum, used > 0
}
