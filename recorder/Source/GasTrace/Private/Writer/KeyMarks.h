#pragma once

#include <array>
#include <cstddef>

namespace GasTrace
{
/** What has been written about each of a client's key numbers, which run from 1 to 32767 and then recur. */
class FKeyMarks
{
public:
	struct FMarks
	{
		bool bOpened = false;
		bool bWatched = false;
		bool bResolved = false;
	};

	/** A number less than half a lap ahead of the newest is a new key, as are those that it skipped. */
	FMarks& Sight(int Key)
	{
		const std::size_t Slot = SlotOf(Key);
		if (!bAnySighted || (Slot + Lap - Newest) % Lap < Lap / 2)
		{
			while (Newest != Slot)
			{
				Newest = (Newest + 1) % Lap;
				Marks[Newest] = FMarks();
			}
			bAnySighted = true;
		}
		return Marks[Slot];
	}

	/** For a number that came back from the server or from a delegate, and so says nothing of the counter. */
	FMarks& Recall(int Key) { return Marks[SlotOf(Key)]; }

private:
	static constexpr std::size_t Lap = 32768;
	static std::size_t SlotOf(int Key) { return static_cast<std::size_t>(Key) % Lap; }

	std::array<FMarks, Lap> Marks{};
	std::size_t Newest = 0;
	bool bAnySighted = false;
};
}
