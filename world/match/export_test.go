package match

// Rooms counts the matches that have a goroutine and a ticker on this server.
func (d *Desk) Rooms() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.rooms)
}
