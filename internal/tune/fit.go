package tune

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// maxSteps caps the steps of one fit.
const maxSteps = 30

// fit moves some variables until the errors are least, by the method of Levenberg and Marquardt.
func (s *search) fit(at point, free []int) point {
	const stalled = 0.98 // a step that leaves this share of the cost is the last with its probe
	damping, probes := 1e-4, s.probes
	for step := 0; step < maxSteps && len(free) > 0 && at.cost > s.exact && s.ctx.Err() == nil; step++ {
		slopes, from := s.slopes(at, free, probes[0]), at
		for ; damping < 1e3 && at.cost >= from.cost; damping *= 10 {
			moves, _ := s.solve(from, free, slopes, damping)
			offsets := slices.Clone(from.offsets)
			for k, i := range free {
				offsets[i] = geom.Clamp(offsets[i]+moves[k], s.variables[i].low, s.variables[i].high)
			}
			if next := s.evaluate(offsets); next.cost < at.cost {
				at, damping = next, max(damping/100, 1e-8)
			}
		}
		if at.cost <= stalled*from.cost {
			continue
		}
		if damping, probes = 1e-4, probes[1:]; len(probes) == 0 {
			break
		}
	}
	return at
}

// slopes returns how the errors change with each of some variables, or nil for one that changes none.
// It looks the other way if one way shows nothing.
func (s *search) slopes(at point, of []int, probe float64) [][]float64 {
	slopes := make([][]float64, len(of))
	s.parallel(len(of), func(k int) {
		v, offsets := &s.variables[of[k]], slices.Clone(at.offsets)
		for _, step := range []float64{probe, -probe} {
			if offsets[of[k]] = at.offsets[of[k]] + step; offsets[of[k]] > v.high || offsets[of[k]] < v.low {
				continue
			}
			if near := s.evaluate(offsets).errors; near != nil && !slices.Equal(near, at.errors) {
				for row := range near {
					near[row] = (near[row] - at.errors[row]) / step
				}
				slopes[k] = near
				return
			}
		}
	})
	return slopes
}

// solve returns the moves of some variables that would be best if the slopes held, and the cost that
// they would leave. Damping makes a move cost something too. A variable stays at a limit that it has met.
func (s *search) solve(at point, free []int, slopes [][]float64, damping float64) (moves []float64, cost float64) {
	const longest = 1.5 // of a move, beyond which no slope is believed
	n := len(free)
	matrix, pulls := make([][]float64, n), make([]float64, n)
	for k, i := range free {
		v := &s.variables[i]
		matrix[k], pulls[k] = make([]float64, n), -dot(slopes[k], at.errors)
		for other := range n {
			matrix[k][other] = dot(slopes[k], slopes[other])
		}
		matrix[k][k] += damping * v.reluctance * v.reluctance * max(at.cost, 1)
	}
	moves = solveSymmetric(matrix, pulls)
	for k, i := range free {
		if v := &s.variables[i]; at.offsets[i] <= v.low && moves[k] < 0 || at.offsets[i] >= v.high && moves[k] > 0 {
			slopes = slices.Clone(slopes)
			slopes[k] = nil
			return s.solve(at, free, slopes, damping)
		}
	}
	cost, most := at.cost-dot(pulls, moves), longest
	for _, move := range moves {
		most = max(most, math.Abs(move))
	}
	for k := range moves {
		moves[k] *= longest / most
	}
	return moves, cost
}

// dot takes nil for zeros.
func dot(a, b []float64) (sum float64) {
	for i := range min(len(a), len(b)) {
		sum += a[i] * b[i]
	}
	return sum
}

// solveSymmetric solves matrix × x = right, by elimination. The matrix must be positive definite, and is spoilt.
func solveSymmetric(matrix [][]float64, right []float64) []float64 {
	x := slices.Clone(right)
	for pivot := range x {
		for row := range x {
			if row == pivot {
				continue
			}
			share := matrix[row][pivot] / matrix[pivot][pivot]
			for column := range x {
				matrix[row][column] -= share * matrix[pivot][column]
			}
			x[row] -= share * x[pivot]
		}
	}
	for i := range x {
		x[i] /= matrix[i][i]
	}
	return x
}
