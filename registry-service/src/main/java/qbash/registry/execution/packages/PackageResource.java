package qbash.registry.execution.packages;

import io.smallrye.common.annotation.RunOnVirtualThread;
import qbash.contracts.credential.TokenMessages;
import qbash.contracts.packages.Admission;
import qbash.contracts.packages.PackageApi;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.packages.TriggerAdmission;

@RunOnVirtualThread
public class PackageResource implements PackageApi {

    private final AdmissionService admissions;
    private final PackageResolver packages;

    PackageResource(AdmissionService admissions, PackageResolver packages) {
        this.admissions = admissions;
        this.packages = packages;
    }

    @Override
    public Admission admitToServer(Admission.ToServer request) {
        return admissions.toServer(request);
    }

    @Override
    public Admission admitToServerByApi(Admission.ToServerByApi request) {
        return admissions.toServer(request);
    }

    @Override
    public Admission admitToPreset(Admission.ToPreset request) {
        return admissions.toPreset(request);
    }

    @Override
    public Admission admitToTask(Admission.ToTask request) {
        return admissions.toTask(request);
    }

    @Override
    public Admission admitToFolder(Admission.ToFolder request) {
        return admissions.toFolder(request);
    }

    @Override
    public Admission admitToFolderModel(Admission.ToFolderModel request) {
        return admissions.toFolderModel(request);
    }

    @Override
    public Admission admitToViews(Admission.ToViews request) {
        return admissions.toViews(request);
    }

    @Override
    public TriggerAdmission admitToTrigger(Admission.ToTrigger request) {
        return admissions.toTrigger(request);
    }

    @Override
    public Admission admitToBindings(TokenMessages.TokenHash runToken) {
        return admissions.toBindings(runToken.hash());
    }

    @Override
    public ToolPackage resolve(PackageKey key) {
        return packages.resolve(key);
    }

    @Override
    public Admission admitToGraph(Admission.ToGraph request) {
        return admissions.toGraph(request);
    }

    @Override
    public Admission admitToGuardrail(Admission.ToGuardrail request) {
        return admissions.toGuardrail(request);
    }

    @Override
    public Admission admitToApp(Admission.ToApp request) {
        return admissions.toApp(request);
    }
}
