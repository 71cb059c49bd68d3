- hosts: all
  gather_facts: false
  tasks:
  - raw: echo "playbook ${SSH_CONNECTION:+over ssh}"
    register: said
  - set_stats:
      data: { via: "{{ said.stdout | trim }}" }
