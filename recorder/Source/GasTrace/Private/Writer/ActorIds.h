#pragma once

#include <string>

namespace GasTrace
{
/** The same on every machine of a match. An actor may have several components. */
inline std::string SharedActorId(const std::string& OwnerNetId, const std::string& ComponentName)
{
	return "net:" + OwnerNetId + '.' + ComponentName;
}

inline bool IsSharedActorId(const std::string& Id)
{
	return Id.rfind("net:", 0) == 0;
}

/** For an actor that has not replicated. Ids are compared across streams, so this one names its stream. */
inline std::string ProvisionalActorId(const std::string& Stream, int Serial)
{
	return Stream + "/local:" + std::to_string(Serial);
}
}
