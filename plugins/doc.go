// Package plugins runs movement modes in processes of their own, written in any language.
//
// A game makes a [Host] for the directories that it trusts, and registers it. A set can
// then name a plugin, but never a path:
//
//	modes:
//	  grappling: {type: plugin, plugin: grapple, params: {pull: 2000}}
//
// An author writes a mode with package steer, and calls [Serve] from main.
//
// Plugins keep no state, so recording, rollback and prediction work as for any mode. One
// that crashes, hangs or answers nonsense does not stop the game: its characters go to a
// fallback mode with a fault event, and it is restarted. A plugin is not sandboxed; it has
// the rights of the host's user.
//
// This is the only package of Footwork's library that links gRPC.
package plugins
