#pragma once

#include "CaptureEvents.h"

#include <cstring>

namespace GasTrace
{
/** One attribute's last written value. The engine's delegate fires without a change, and misses some changes. */
class FAttributeTrail
{
public:
	/**
	 * Empty if the value is the one last written; otherwise its cause.
	 * Rollbacks run while a client receives too, so only a new base is put down to replication there.
	 */
	std::optional<EValueCause> Advance(std::optional<float> InBase, float InCurrent, bool bClientIsReceiving)
	{
		const bool bFirst = !Current.has_value();
		const bool bSameBase = InBase.has_value() == Base.has_value() && (!InBase || SameBits(*InBase, *Base));
		if (!bFirst && bSameBase && SameBits(InCurrent, *Current))
		{
			return std::nullopt;
		}
		Base = InBase;
		Current = InCurrent;
		if (bFirst)
		{
			return EValueCause::Initial;
		}
		if (!bClientIsReceiving)
		{
			return EValueCause::Local;
		}
		return bSameBase ? EValueCause::Unknown : EValueCause::Replicated;
	}

private:
	/** Unlike ==, true of a NaN that stays one. */
	static bool SameBits(float Left, float Right) { return std::memcmp(&Left, &Right, sizeof Left) == 0; }

	std::optional<float> Base;
	std::optional<float> Current;
};
}
