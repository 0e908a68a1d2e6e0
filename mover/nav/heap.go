package nav

// A heap gives the candidate with the least estimate first.
type heap []candidate

type candidate struct {
	estimate float64
	item     int32
}

func (h *heap) push(c candidate) {
	open := append(*h, c)
	*h = open
	i := len(open) - 1
	for ; i > 0 && c.estimate < open[(i-1)/2].estimate; i = (i - 1) / 2 {
		open[i] = open[(i-1)/2]
	}
	open[i] = c
}

func (h *heap) pop() int32 {
	open := *h
	best, n := open[0].item, len(open)-1
	last, i := open[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && open[child+1].estimate < open[child].estimate {
			child++
		}
		if last.estimate <= open[child].estimate {
			break
		}
		open[i], i = open[child], child
	}
	open[i] = last
	*h = open[:n]
	return best
}
