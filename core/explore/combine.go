package explore

import (
	"iter"
	"slices"

	"libretto/core/value"
)

// combinations counts those of all values, up to a little past MaxVariants.
func combinations(domains []domain) int {
	count := 1
	for _, d := range domains {
		count = min(count*len(d.values), MaxVariants+1)
	}
	return count
}

// everyCombination yields the product of the domains. The variant is reused.
func everyCombination(domains []domain) iter.Seq[variant] {
	return func(yield func(variant) bool) {
		v := make(variant, len(domains))
		for n := range combinations(domains) {
			for i, d := range slices.Backward(domains) {
				v[i], n = d.values[n%len(d.values)], n/len(d.values)
			}
			if !yield(v) {
				return
			}
		}
	}
}

type choice struct{ input, value int }

// everyPair yields variants in which each value of each input meets each value of every other, as
// far as allowed says that they may. It is greedy: each variant starts from a pair that has not
// been met, and every further input takes the value that meets the most new pairs.
func everyPair(domains []domain, allowed func(variant) bool) iter.Seq[variant] {
	return func(yield func(variant) bool) {
		met := map[[2]choice]bool{}
		for a := range choices(domains, 0) {
			for b := range choices(domains, a.input+1) {
				if met[[2]choice{a, b}] {
					continue
				}
				picks := complete(domains, a, b, met)
				if !allowed(valuesOf(domains, picks)) { // then keep the others at their simplest
					picks = make([]int, len(domains))
					if picks[a.input], picks[b.input] = a.value, b.value; !allowed(valuesOf(domains, picks)) {
						continue
					}
				}
				for i := range picks {
					for j := i + 1; j < len(picks); j++ {
						met[[2]choice{{i, picks[i]}, {j, picks[j]}}] = true
					}
				}
				if !yield(valuesOf(domains, picks)) {
					return
				}
			}
		}
	}
}

func choices(domains []domain, from int) iter.Seq[choice] {
	return func(yield func(choice) bool) {
		for i := from; i < len(domains); i++ {
			for j := range domains[i].values {
				if !yield(choice{i, j}) {
					return
				}
			}
		}
	}
}

func complete(domains []domain, a, b choice, met map[[2]choice]bool) []int {
	picks, made := make([]int, len(domains)), []choice{a, b}
	picks[a.input], picks[b.input] = a.value, b.value
	for i, d := range domains {
		if i == a.input || i == b.input {
			continue
		}
		most := -1
		for j := range d.values {
			gain := 0
			for _, other := range made {
				if c := (choice{i, j}); !met[[2]choice{other, c}] && !met[[2]choice{c, other}] {
					gain++
				}
			}
			if gain > most {
				picks[i], most = j, gain
			}
		}
		made = append(made, choice{i, picks[i]})
	}
	return picks
}

func valuesOf(domains []domain, picks []int) variant {
	v := make([]value.Value, len(picks))
	for i, pick := range picks {
		v[i] = domains[i].values[pick]
	}
	return v
}
