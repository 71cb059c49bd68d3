package dialect

import (
	"runtime"
	"slices"
	"sync"

	"libretto/core/diag"
	"libretto/core/model"
)

// nodeTemplates lowers the node templates of a service, on all cores if they are many.
func (d *decoder) nodeTemplates(f field) []*model.Template {
	const worthSharing = 200
	fields := slices.Collect(d.named(f))
	if len(fields) < worthSharing || runtime.GOMAXPROCS(0) == 1 || d.watched != nil {
		return d.templates(fields)
	}
	shares := slices.Collect(slices.Chunk(fields, len(fields)/runtime.GOMAXPROCS(0)+1))
	forks, lowered := make([]decoder, len(shares)), make([][]*model.Template, len(shares))
	var workers sync.WaitGroup
	for i, share := range shares {
		forks[i] = *d
		forks[i].diags, forks[i].reads, forks[i].outputReads = diag.Collector{}, nil, nil
		workers.Go(func() { lowered[i] = forks[i].templates(share) })
	}
	workers.Wait()
	for i, share := range shares {
		if len(forks[i].diags.List()) > 0 { // how much is said of a mistake depends on how many came before
			lowered[i] = d.templates(share)
		} else {
			d.reads, d.outputReads = append(d.reads, forks[i].reads...), append(d.outputReads, forks[i].outputReads...)
		}
	}
	return slices.Concat(lowered...)
}

func (d *decoder) templates(fields []field) []*model.Template {
	return lowerAll(slices.Values(fields), func(f field) *model.Template { return d.template(f, nodeTemplateShape) })
}
