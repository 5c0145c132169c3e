#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

namespace GasTrace
{
/** The worlds of one process that play one match. Their captures share a folder, so that they are checked together. */
struct FPlaySession
{
	std::string Folder;
	std::string Map;
	bool bHasServer = false;
	bool bHasClient = false;
};

/** Decides which play session a newly recorded world belongs to. */
class FPlaySessions
{
public:
	/** InOnEnd is called when the last world of a session lets go of it. */
	explicit FPlaySessions(std::function<void(const FPlaySession&)> InOnEnd) : OnEnd(std::move(InOnEnd)) {}

	/** A name is how separate processes agree on a folder. Without one, a folder is named by the time. */
	void SetName(std::string InName) { Name = std::move(InName); }

	/** The world holds the result for as long as it is recorded. */
	std::shared_ptr<const FPlaySession> Join(bool bServer, const std::string& Map, const std::string& Time)
	{
		std::shared_ptr<FPlaySession> Session = Latest.lock();
		if (!Session || Session->Map != Map || (bServer && Session->bHasServer))
		{
			const std::string Stem = Name.empty() ? Time + '-' + Map : Name + '/' + Map;
			const int Use = ++Uses[Stem];
			Session.reset(new FPlaySession{Use == 1 ? Stem : Stem + '-' + std::to_string(Use), Map},
				[Announce = OnEnd](const FPlaySession* Ended)
				{
					Announce(*Ended);
					delete Ended;
				});
			Latest = Session;
		}
		(bServer ? Session->bHasServer : Session->bHasClient) = true;
		return Session;
	}

private:
	std::function<void(const FPlaySession&)> OnEnd;
	std::string Name;
	std::weak_ptr<FPlaySession> Latest;
	std::map<std::string, int> Uses;
};
}
