#pragma once

#include "CaptureEvents.h"

#include <functional>
#include <map>
#include <string_view>

namespace GasTrace
{
struct FSilentHook
{
	std::string Symptom;
	/** The families of events that the capture cannot claim without it. */
	std::vector<std::string> Families;
};

/** Counts a stream's events, and checks the hooks against each other: a dead hook must not pass for a quiet game. */
class FStreamHealth
{
public:
	explicit FStreamHealth(bool bInServer) : bServer(bInServer) {}

	void Count(std::string_view Kind);
	void Note(const FActorDeclared& Event);
	void Note(const FKeySent& Event);
	void Note(const FAbilityStepped& Event);
	void Note(const FEffectApplied& Event);

	/** Such as "3 events: actor 1, tag 2". */
	std::string DescribeCounts() const;

	/** The hooks that have reported nothing, although another has shown that they had something to report. */
	std::vector<FSilentHook> FindSilentHooks() const;

private:
	bool Saw(std::string_view Kind) const { return Counts.find(Kind) != Counts.end(); }

	const bool bServer;
	std::map<std::string, std::int64_t, std::less<>> Counts;
	bool bPlayerHasActor = false;
	bool bPlayerHasSharedId = false;
	bool bActivationSent = false;
	bool bActivatedUnderClientKey = false;
	bool bEffectHadModifiers = false;
	bool bEffectGrantedTags = false;
	bool bEffectHadCues = false;
};
}
