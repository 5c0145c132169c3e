using UnrealBuildTool;

public class GasTrace : ModuleRules
{
	public GasTrace(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		// The files keep private names in anonymous namespaces, which a unity build would merge.
		bUseUnity = false;

		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "GameplayAbilities", "GameplayTags", "GameplayTasks", "NetCore"
		});
	}
}
