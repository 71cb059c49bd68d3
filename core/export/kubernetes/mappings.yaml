tosca_definitions_version: tosca_2_0
description: What the node types of Libretto's profile and of the OASIS community's become in Kubernetes.

metadata:
  export:
    kubernetes:
      # Libretto's profile. Its programs find each other on 127.0.0.1, so they are the containers of one pod.

      KubernetesObjects@libretto:
        ignores: [ server, leave_to ] # they say how Libretto applies the objects
        namespace: { $get_property: [ SELF, namespace ] }
        objects: [ $manifest: manifest, $get_property: [ SELF, objects ] ]

      # Whoever applies the manifests gives these secrets, so nothing is generated.
      Password@libretto:
        ignores: [ length, alphabet ]
        attributes:
          value: { $secret: value }

      KeyPair@libretto:
        ignores: [ algorithm, comment ]
        attributes:
          private_key: { $secret: private_key }
          public_key: { $secret: public_key }
          fingerprint: null

      Process@libretto:
        objects:
        - apiVersion: v1
          kind: ConfigMap
          metadata: { name: &own { $concat: [ $service_name, "-", $node_name ] } }
          data: { $artifact_data: data }
          binaryData: { $artifact_data: binaryData }
        - &deployment
          apiVersion: apps/v1
          kind: Deployment
          metadata: { name: $service_name }
          spec:
            <<: &one_pod
              replicas: 1
              strategy: { type: Recreate }
              selector: { matchLabels: &labels { app.kubernetes.io/name: $service_name } }
            template:
              metadata: { labels: *labels }
              spec:
                initContainers:
                - name: &settings { $concat: [ $node_name, -settings ] }
                  image: python:3-slim
                  command:
                  - python3
                  - -c
                  - |
                    import json, sys
                    with open("/settings/settings.json", "w") as file:
                        file.writelines(part if i % 2 else json.dumps(part) for i, part in enumerate(sys.argv) if i)
                  args: { $literal: [ $json_parts: [ $get_property: [ SELF, settings ] ] ] }
                  volumeMounts: [ { name: *settings, mountPath: /settings } ]
                containers:
                - name: $node_name
                  image: $image
                  command: { $literal: [ $get_property: [ SELF, command ] ] }
                  workingDir: /design
                  env:
                  - { name: PORT, value: &port_text { $text: [ &port { $get_property: [ SELF, port ] } ] } }
                  - { name: SETTINGS_FILE, value: /settings/settings.json }
                  volumeMounts:
                  - { name: &files { $concat: [ $node_name, -files ] }, mountPath: /design }
                  - { name: *settings, mountPath: /settings }
                volumes:
                - { name: *files, configMap: { name: *own, items: $artifact_items } }
                - { name: *settings, emptyDir: { medium: Memory } }

      ReverseProxy@libretto:
        objects:
        - apiVersion: v1
          kind: ConfigMap
          metadata: { name: *own }
          data:
            nginx.conf:
              $concat:
              - "daemon off;\nevents {}\nhttp {\n  upstream backends {\n    server 127.0.0.1:"
              # The last server, which is down, is there for a proxy that has no backend.
              - $join: [ $concat: [ $get_property: [ SELF, RELATIONSHIP, backend, ALL, TARGET, port ], [ 1 ] ], " max_fails=0;\n    server 127.0.0.1:" ]
              - " down;\n  }\n  server {\n    listen "
              - *port
              - ";\n    location / {\n      proxy_pass http://backends;\n      proxy_http_version 1.1;\n      proxy_set_header Host $http_host;\n    }\n  }\n}\n"
        - <<: *deployment
          spec:
            <<: *one_pod
            template:
              metadata: { labels: *labels }
              spec:
                containers:
                - name: $node_name
                  image: &nginx { $image: "nginx:stable" }
                  command: [ nginx, -c, /configuration/nginx.conf ]
                  readinessProbe: &listens { tcpSocket: { port: *port } }
                  volumeMounts: [ { name: *files, mountPath: /configuration } ]
                volumes: [ { name: *files, configMap: { name: *own } } ]
        - &service
          apiVersion: v1
          kind: Service
          metadata: { name: $node_name }
          spec: { selector: *labels, ports: [ { port: *port } ] }

      PostgreSQL@libretto:
        objects:
        - apiVersion: v1
          kind: ConfigMap
          metadata: { name: *own }
          data:
            # As Base64, since psql would give a line such as "\! ls" to a shell.
            setup.sql: { $concat: [ "SELECT convert_from(decode('", $base64: [ $get_property: [ SELF, setup ] ], "', 'base64'), 'UTF8') \\gexec\n" ] }
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: { name: *own }
          spec: { accessModes: [ ReadWriteOnce ], resources: { requests: { storage: 1Gi } } }
        - <<: *deployment
          spec:
            <<: *one_pod
            template:
              metadata: { labels: *labels }
              spec:
                containers:
                - name: $node_name
                  image: { $image: "postgres:17" }
                  args: [ -h, 127.0.0.1 ]
                  env:
                  - { name: PGPORT, value: *port_text }
                  - { name: PGDATA, value: /data/cluster }
                  - { name: POSTGRES_DB, value: { $get_property: [ SELF, database ] } }
                  - { name: POSTGRES_USER, value: { $get_property: [ SELF, user ] } }
                  - { name: POSTGRES_PASSWORD, value: { $literal: [ $get_property: [ SELF, password ] ] } }
                  - { name: POSTGRES_INITDB_ARGS, value: --auth-host=scram-sha-256 }
                  readinessProbe: { exec: { command: [ pg_isready, -h, 127.0.0.1 ] } }
                  volumeMounts:
                  - { name: *files, mountPath: /docker-entrypoint-initdb.d }
                  - { name: &data { $concat: [ $node_name, -data ] }, mountPath: /data }
                volumes:
                - { name: *files, configMap: { name: *own } }
                - { name: *data, persistentVolumeClaim: { claimName: *own } }

      # Each file is a ConfigMap. If the pod has a web server, the files are its volume "workspace".
      File@libretto: &file
        attributes:
          path: &path { $rendered: path }
        objects:
        - &written
          apiVersion: v1
          kind: ConfigMap
          metadata: { name: *own }
          data: { content: { $rendered: content } }
        amendments: &in_workspace
        - <<: *deployment
          spec:
            template:
              spec:
                volumes:
                - { name: workspace, projected: { sources: [ configMap: { name: *own, items: [ { key: content, path: *path } ] } ] } }
      Page@libretto: *file
      Site@libretto: { objects: [ *written ], amendments: *in_workspace }

      # Whoever applies the manifests gives the certificate, as they do a password.
      Certificate@libretto:
        ignores: [ host_name, valid_days ]
        attributes:
          fingerprint: null
          expires: null
          certificate_path: &certificate { $concat: [ tls/, $node_name, .crt ] }
          key_path: &key { $concat: [ tls/, $node_name, .key ] }
        objects:
        - apiVersion: v1
          kind: Secret
          metadata: { name: *own }
          stringData: { tls.crt: { $secret: certificate }, tls.key: { $secret: key } }
        amendments:
        - <<: *deployment
          spec:
            template:
              spec:
                volumes:
                - name: workspace
                  projected: { sources: [ secret: { name: *own, items: [ { key: tls.crt, path: *certificate }, { key: tls.key, path: *key } ] } ] }

      WebServerConfig@libretto:
        attributes: { path: *path }
        amendments: *in_workspace
        objects:
        - *written
        - <<: *deployment
          spec:
            <<: *one_pod
            template:
              metadata: { labels: *labels }
              spec:
                containers:
                - name: $node_name
                  image: *nginx
                  # The configuration has nginx write beside it, which a ConfigMap does not allow.
                  command: [ sh, -c, 'mkdir /site && cp -RL /workspace/* /site && exec nginx -p /site -c "$0"', *path ]
                  readinessProbe: *listens
                  volumeMounts: [ { name: workspace, mountPath: /workspace } ]
        - *service

      # The OASIS community's profiles. Those that are generated from Kubernetes' API say themselves what they mirror.
      # The cluster is the one to which the manifests are applied.

      KubernetesCluster: {}
      ContainerPlatform@community.tosca.abstract.platform: {}

      Namespace@community.tosca.technology.kubernetes:
        objects: [ { apiVersion: v1, kind: Namespace, metadata: &named { name: $node_name } } ]
      ServiceAccount@community.tosca.technology.kubernetes:
        namespace: &namespace { $target_name: namespace }
        objects: [ { apiVersion: v1, kind: ServiceAccount, metadata: *named } ]
      ClusterRole@community.tosca.technology.kubernetes:
        objects: [ { apiVersion: &rbac rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: *named } ]
      Role@community.tosca.technology.kubernetes:
        namespace: *namespace
        objects: [ { apiVersion: *rbac, kind: Role, metadata: *named } ]
      RoleBinding@community.tosca.technology.kubernetes:
        namespace: *namespace
        objects:
        - apiVersion: *rbac
          kind: RoleBinding
          metadata: *named
          roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: { $target_name: role } }
          subjects: { $service_accounts: subject }
      ClusterRoleBinding@community.tosca.technology.kubernetes:
        objects:
        - apiVersion: *rbac
          kind: ClusterRoleBinding
          metadata: *named
          roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: { $target_name: cluster_role } }
          subjects: { $service_accounts: subject }
      # Its volumes have no data and no place in a container, and so no mapping.
      Pod@community.tosca.technology.kubernetes:
        namespace: *namespace
        objects:
        - apiVersion: v1
          kind: Pod
          metadata: { name: $node_name, labels: &app { app.kubernetes.io/name: $node_name } }
          spec: &pod
            serviceAccountName: { $target_name: runs-as }
            containers:
            - name: $node_name
              image: $image
              ports: [ { containerPort: { $get_property: [ SELF, container-port ] } } ]
              env: { $literal: [ $get_property: [ SELF, env ] ] }
      ReplicaSet@community.tosca.technology.kubernetes:
        namespace: *namespace
        objects:
        - &controller
          apiVersion: apps/v1
          kind: ReplicaSet
          metadata: *named
          spec: { selector: { matchLabels: *app }, template: { metadata: { labels: *app }, spec: *pod } }
      Deployment@community.tosca.technology.kubernetes: { namespace: *namespace, objects: [ { <<: *controller, kind: Deployment } ] }
      StatefulSet@community.tosca.technology.kubernetes: { namespace: *namespace, objects: [ { <<: *controller, kind: StatefulSet } ] }
      DaemonSet@community.tosca.technology.kubernetes: { namespace: *namespace, objects: [ { <<: *controller, kind: DaemonSet } ] }
      Job@community.tosca.technology.kubernetes:
        namespace: *namespace
        objects:
        - { apiVersion: batch/v1, kind: Job, metadata: *named, spec: { template: { metadata: { labels: *app }, spec: { <<: *pod, restartPolicy: OnFailure } } } }
      CronJob@community.tosca.technology.kubernetes: { objects: { $fail: its type has no schedule } }
      Service@community.tosca.technology.kubernetes:
        namespace: *namespace
        objects:
        - &exposing
          apiVersion: v1
          kind: Service
          metadata: *named
          spec: &endpoint
            selector: { app.kubernetes.io/name: { $target_name: pod } }
            ports:
            - name: { $get_property: [ SELF, CAPABILITY, endpoint, name ] }
              protocol: { $get_property: [ SELF, CAPABILITY, endpoint, protocol ] }
              port: { $get_property: [ SELF, CAPABILITY, endpoint, port ] }
              targetPort: { $get_property: [ SELF, CAPABILITY, endpoint, target-port ] }
      NodePortService@community.tosca.technology.kubernetes: { namespace: *namespace, objects: [ { <<: *exposing, spec: { <<: *endpoint, type: NodePort } } ] }
      LoadBalancerService@community.tosca.technology.kubernetes: { namespace: *namespace, objects: [ { <<: *exposing, spec: { <<: *endpoint, type: LoadBalancer } } ] }
      Ingress@community.tosca.technology.kubernetes:
        namespace: *namespace
        objects:
        - apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata: *named
          spec:
            defaultBackend:
              service:
                name: { $target_name: backend }
                port: { number: { $get_property: [ SELF, RELATIONSHIP, backend, TARGET, CAPABILITY, endpoint, port ] } }
