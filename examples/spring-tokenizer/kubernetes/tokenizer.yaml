# The application, with its enclave as a native sidecar. docs/containers.md says how to make the
# two images and the Secret.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tokenizer
  namespace: tokenizer
spec:
  replicas: 3
  selector:
    matchLabels:
      app: tokenizer
  template:
    metadata:
      labels:
        app: tokenizer
    spec:
      # A token that may read Secrets would hand the key to a host that was taken over.
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The application's 30 s to stop, and then the service's 20 s to drain.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        # The service's group, so that it can read a Secret that others cannot.
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      initContainers:
        - name: enclave
          image: tokenizer-enclave:1
          # This makes it a sidecar, which starts before the application and stops after it.
          restartPolicy: Always
          args:
            - --allow-user=1000
            - --access=/etc/cleave/access.toml
            - --secrets=/etc/cleave/secrets.toml
            - --audit=-
            - --probes=0.0.0.0:8081
            - --drain=20s
          ports:
            - {name: probes, containerPort: 8081}
          startupProbe:
            httpGet: {path: /ready, port: probes}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /ready, port: probes}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /live, port: probes}
          resources:
            requests: {cpu: 250m, memory: 640Mi}
            limits: {memory: 640Mi}
          securityContext:
            runAsUser: 10001
            runAsGroup: 10001
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: socket, mountPath: /run/cleave}
            - {name: state, mountPath: /var/lib/cleave}
            - {name: policy, mountPath: /etc/cleave, readOnly: true}
            - {name: token-key, mountPath: /run/secrets/token-key, readOnly: true}
      containers:
        - name: application
          image: tokenizer:1
          command: [java, "-javaagent:/app/cleave-guard.jar", -jar, /app/host.jar]
          env:
            - {name: CLEAVE_SERVICE, value: /run/cleave/service/enclave.sock}
            - {name: SERVER_ADDRESS, value: 0.0.0.0}
            - {name: SERVER_PORT, value: "8080"}
            # The example shows its heap to everyone, which a deployment must not.
            - {name: MANAGEMENT_ENDPOINTS_WEB_EXPOSURE_INCLUDE, value: "health,metrics"}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /actuator/health, port: http}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            runAsUser: 1000
            runAsGroup: 1000
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: socket, mountPath: /run/cleave}
            - {name: tmp, mountPath: /tmp}
      volumes:
        # In memory, an emptyDir is also sticky, so that the host cannot replace the socket's folder.
        - name: socket
          emptyDir: {medium: Memory, sizeLimit: 32Mi}
        - name: state
          emptyDir: {medium: Memory, sizeLimit: 128Mi}
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 32Mi}
        - name: policy
          configMap:
            name: tokenizer-enclave
        - name: token-key
          secret:
            secretName: token-key
            defaultMode: 0440
