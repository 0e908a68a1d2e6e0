// Jolt's own way for characters to meet tests every pair, so this gives it only those that are near.

#pragma once

#include "peer.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>

#include <cmath>

class Grid {
public:
	// Sorts the crowd into cells, by where it is at the start of a tick.
	void fill(const std::vector<Ref<CharacterVirtual>> &crowd) {
		heads.assign(GetNextPowerOf2(4 * uint32(crowd.size())), -1);
		entries.clear();
		for (CharacterVirtual *character : crowd) {
			const Vec3 at = character->GetPosition();
			const int x = cellOf(at.GetX()), z = cellOf(at.GetZ());
			entries.push_back({at, character, x, z, head(x, z)});
			head(x, z) = int(entries.size()) - 1;
		}
	}

	// Has a character's next update collide with the characters within its reach.
	void giveNeighbors(CharacterVirtual &character) {
		const Vec3 at = character.GetPosition();
		near.mCharacters.clear();
		for (int x = cellOf(at.GetX() - reach); x <= cellOf(at.GetX() + reach); x++)
			for (int z = cellOf(at.GetZ() - reach); z <= cellOf(at.GetZ() + reach); z++)
				for (int i = head(x, z); i >= 0; i = entries[i].next) {
					const Entry &e = entries[i];
					const Vec3 apart = e.at - at;
					if (e.x == x && e.z == z && e.character != &character && std::abs(apart.GetY()) < reachUp && Square(apart.GetX()) + Square(apart.GetZ()) < Square(reach))
						near.Add(e.character);
				}
		character.SetCharacterVsCharacterCollision(near.mCharacters.empty() ? nullptr : &near);
	}

private:
	// In metres between centres: the two shapes, a tick's move of each, and the distance of predictive contacts.
	static constexpr float reach = 1.0f, reachUp = 2.5f;

	struct Entry {
		Vec3 at;
		CharacterVirtual *character;
		int x, z, next;
	};

	static int cellOf(float metres) { return int(std::floor(metres / (2 * reach))); }
	int &head(int x, int z) { return heads[(uint32(x) * 73856093u ^ uint32(z) * 19349663u) & (heads.size() - 1)]; }

	std::vector<int> heads;
	std::vector<Entry> entries;
	CharacterVsCharacterCollisionSimple near;
};
