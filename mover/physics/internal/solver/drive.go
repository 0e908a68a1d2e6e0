package solver

import "github.com/footwork-go/footwork/mover/geom"

// Drive brings A's centre towards a velocity, as seen from a point of B, which bears the reaction.
type Drive struct {
	A, B         *Body
	ArmB         geom.Vec3
	Velocity, Up geom.Vec3
	// The most force across Up, along it and against it.
	MaxForce, MaxLift, MaxPress float64

	across geom.Vec3
	lift   float64
}

func (d *Drive) push(impulse geom.Vec3) {
	d.A.Velocity = d.A.Velocity.AddScaled(impulse, d.A.InvMass)
	d.B.push(impulse.Neg(), impulse.Cross(d.ArmB))
}

func (d *Drive) warmStart() { d.push(d.across.AddScaled(d.Up, d.lift)) }

func (d *Drive) missing() geom.Vec3 { return d.Velocity.Add(d.B.velocityAt(d.ArmB)).Sub(d.A.Velocity) }

func (d *Drive) mass(direction geom.Vec3) float64 {
	if direction.IsZero() {
		return 0
	}
	return 1 / (d.A.InvMass + direction.Dot(d.B.response(d.ArmB, direction)))
}

func (d *Drive) solve(pass *pass) {
	missing := d.missing().Flatten(d.Up)
	across := d.across.AddScaled(missing, d.mass(missing.Unit())).ClampLen(d.MaxForce / pass.rate)
	d.push(across.Sub(d.across))
	lift := geom.Clamp(d.lift+geom.Mul(d.missing().Dot(d.Up), d.mass(d.Up)), -d.MaxPress/pass.rate, d.MaxLift/pass.rate)
	d.push(d.Up.Scale(lift - d.lift))
	d.across, d.lift = across, lift
}
