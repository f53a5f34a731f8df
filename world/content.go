package world

import (
	"context"

	"github.com/quadmud/quadmud/world/content"
)

func (w *World) openContent(ctx context.Context) (err error) {
	if w.Content, err = content.Open(ctx, w.Store, w.Accounts, w.Log); err != nil {
		return err
	}
	w.closers = append(w.closers, w.Content.Close)
	return nil
}
