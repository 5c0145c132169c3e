#pragma once

#include <array>
#include <cstddef>

namespace GasTrace
{
/** What has been done about each of a client's key numbers, which run from 1 to 32767 and then recur. */
class FKeyMarks
{
public:
	/** True at the first sight of a key. A number less than half a lap ahead of the newest is a new key. */
	bool Open(int Key)
	{
		const std::size_t Slot = SlotOf(Key);
		if (!bAnyOpened || (Slot + Lap - Newest) % Lap < Lap / 2)
		{
			while (Newest != Slot)
			{
				Newest = (Newest + 1) % Lap;
				Marks[Newest] = FMarks();
			}
			bAnyOpened = true;
		}
		return SetOnce(Marks[Slot].bOpened);
	}

	/** True once for a key: the caller then binds its delegates, which report its outcome from there on. */
	bool Watch(int Key) { return SetOnce(Marks[SlotOf(Key)].bWatched); }

	/** For a key that arrived in the ack ring. True once, and only for an open key that no delegate will report. */
	bool CatchUpFromRing(int Key)
	{
		FMarks& Mark = Marks[SlotOf(Key)];
		return Mark.bOpened && !Mark.bWatched && SetOnce(Mark.bCaughtUp);
	}

private:
	struct FMarks
	{
		bool bOpened = false;
		bool bWatched = false;
		bool bCaughtUp = false;
	};

	static constexpr std::size_t Lap = 32768;
	static std::size_t SlotOf(int Key) { return static_cast<std::size_t>(Key) % Lap; }

	static bool SetOnce(bool& bMark)
	{
		const bool bWasClear = !bMark;
		bMark = true;
		return bWasClear;
	}

	std::array<FMarks, Lap> Marks{};
	std::size_t Newest = 0;
	bool bAnyOpened = false;
};
}
